"""What the drawn table is given to show."""

from unittest import mock

import pytest
from web.using import TIMID

from lrc_core.web.jobs import game
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.tips import Tips

NO_TIPS = Tips()


def prepare(text, seat=0, rivals="", tips=NO_TIPS):
    return next(game.prepare(Sketch("mine", text), seat, rivals, tips))


def replay(text):
    return next(game.replay(prepare(text), game.Seating(seed=1)))


def test_an_evening_is_told_game_by_game_and_the_broke_stay_out():
    evening = replay(
        "players: 3\ntokens: [2, 1, 1]\nfaces: [C]\nrules: [series: {games: 2, bankroll: 2}]"
    )
    frames = {frame.label: frame for frame in reversed(evening.frames)}
    assert "takes the pot of 3 tokens. [series] Player 1 is broke." in frames["Result"].story
    assert (frames["Game 2"].hands, frames["Game 2"].away) == ((0, 1, 1), {1})
    assert "Player 3 wins the evening, after 2 games" in evening.last_words[0]


def test_the_pages_own_limit_is_not_blamed_on_the_ruleset(monkeypatch):
    monkeypatch.setattr(game, "MOST_TURNS", 5)
    assert "The drawn table stops after 5 turns" in replay("players: 6").last_words[0]
    assert "max_turns" in replay("max_turns: 4").last_words[0]


def test_best_play_is_solved_once_however_many_answers_and_games_follow():
    prepared = prepare("players: 3\ntokens: 2\nrules: [reroll]", seat=1, rivals="best")
    seatings = [game.Seating(5, 1), game.Seating(5, 1, answers=(1,)), game.Seating(6, 1)]
    with mock.patch("lrc_core.analysis.exact.coach.Coach", side_effect=AssertionError):
        games = [next(game.replay(prepared, seating)) for seating in seatings]
    assert games[0].options and games[0].strategies == ("best",) * 3
    assert len({one.frames for one in games}) == 3


def test_a_ruleset_that_seats_good_is_learnt_once(few_probes):
    prepared = prepare(f"{TIMID}strategies: good", seat=3)
    with mock.patch("lrc_core.analysis.good.learning.learn", side_effect=AssertionError):
        games = [next(game.replay(prepared, game.Seating(seed, 3))) for seed in (1, 2)]
    assert all('Player 1 says yes to "rob"' in one.frames[1].story for one in games)


@pytest.mark.parametrize("rivals", ["", "good", "best"])
def test_the_tips_answer_from_where_i_sit_and_asking_changes_nothing(rivals):
    tips = Tips({"answers": "rob", "if": "player.tokens < 2", "with": "yes"}, (("Rob", "Do."),))
    prepared, answers, advice = prepare(TIMID, 2, rivals, tips), (), set()
    while (plain := next(game.replay(prepared, game.Seating(4, 2, "", answers)))).options:
        asked = next(game.replay(prepared, plain.seating, tips))
        answer = "yes" if plain.frames[-1].hands[1] < 2 else "no, as usual"
        assert asked.advice == (f"The tips would answer {answer}.", "Do.")
        assert asked.frames == plain.frames and not plain.advice
        answers, advice = (*answers, 1), advice | {answer}
    assert len(advice) == 2


def test_with_no_tips_good_players_are_usual_ones():
    asked = next(game.replay(prepare(TIMID, 1, "good"), game.Seating(1, 1), NO_TIPS))
    assert asked.strategies == ("usual",) * 3 and asked.advice[0].startswith("No tip was found")


def test_a_table_too_big_for_best_players_offers_good_ones(monkeypatch):
    monkeypatch.setattr("lrc_core.web.jobs.studies.BEST_PLAY_MEMORY", 10**7)
    with pytest.raises(game.LimitError, match=r"too big to solve(?s:.*)Good players can sit"):
        prepare("extends: wild\nplayers: 12", 1, "best")
