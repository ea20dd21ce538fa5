"""What the drawn table is given to show."""

from unittest import mock

from lrc_core.web.jobs import game
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.tips import Tips

NO_TIPS = Tips()


def prepare(text, seat=0, rivals="", tips=NO_TIPS):
    return next(game.prepare(Sketch("mine", text), seat, rivals, tips))


def replay(text):
    return next(game.replay(prepare(text), game.Seating(seed=1), NO_TIPS))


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
        games = [next(game.replay(prepared, seating, NO_TIPS)) for seating in seatings]
    assert games[0].options and games[0].strategies == ("best",) * 3
    assert len({one.frames for one in games}) == 3
