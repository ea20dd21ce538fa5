"""What the drawn table is given to show."""

from lrc_core.web.jobs import game
from lrc_core.web.jobs.variant import Variant


def replay(text):
    return next(game.replay(Variant("mine", text), seed=1, seat=0, answers=()))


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
