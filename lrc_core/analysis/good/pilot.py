"""A few games on the hooks, to see how often each question comes up and what its rules remember."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from lrc_core.analysis.good.situations import Recollection, Topic
from lrc_core.engine.cells import Block, Layout
from lrc_core.engine.chance import Stream
from lrc_core.engine.game import Game
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.language.expressions import CONDITION, NUMBER, UNKNOWN, WORD, Asker
from lrc_core.ruleset.answerers import RANDOM
from lrc_core.ruleset.askers import askers_of
from lrc_core.ruleset.casting import played_by
from lrc_core.ruleset.model import Ruleset, rulebook_of, rules_of

TURNS = 1_500
# Choices that a seat makes at random in a game. With many, it would be learning another game.
MOST_TRIED = 2.0
LEAST_RATE = 0.02


def topics_of(ruleset: Ruleset) -> dict[str, Topic]:
    """By each question in lower case."""
    asked, blocks = _play(ruleset)
    askers, topics = askers_of(rules_of(ruleset)), {}
    for key, times in asked.items():
        rate = min(max(MOST_TRIED / times, LEAST_RATE), Topic().rate)
        asking = [asker for asker in askers if key in asker.questions]
        questions = [asker.questions[key] for asker in asking]
        topics[key] = Topic(rate)
        if asking:
            topics[key] = Topic(
                rate,
                tuple(_memories(asking, blocks)),
                tuple(w for w in questions[0].words if all(w in q.words for q in questions)),
                all(question.is_range for question in questions),
                any(question.type is UNKNOWN for question in questions),
            )
    return topics


def _play(ruleset: Ruleset) -> tuple[dict[str, float], list[Block]]:
    """How often a seat is asked each question in a game, and the blocks that rules have used."""
    rules = rulebook_of(played_by(ruleset, RANDOM))
    layout, asked, turns = Layout(rules.table), Counter[str](), 0
    for games in itertools.count(1):
        game = Game(state := State(layout, Stream.of_game(0, games)), rules)
        while state.playing and turns < TURNS:
            take_turn(rules, game)
            turns += 1
        for block, cell in layout.blocks.items():
            if block.use == "asked":
                asked[block.name.casefold()] += state.cells[cell]
        if turns == TURNS:
            break
    return {key: n / games / rules.table.players for key, n in asked.items()}, list(layout.blocks)


def _memories(askers: Sequence[Asker], blocks: Sequence[Block]) -> Iterator[Recollection]:
    """Those that all of them have, and that were seen in play."""
    first, *others = askers
    used = {
        (b.use == "seat memory", b.name)
        for b in blocks
        if b.rule == first.name and "memory" in b.use
    }
    for (by_seat, name), held in first.memories.items():
        is_shared = all(other.memories.get((by_seat, name)) == held for other in others)
        stored = held.spelling or name
        if is_shared and (by_seat, stored) in used and held.type in (NUMBER, CONDITION, WORD):
            words = ("",) if held.type is CONDITION else held.words
            written = f"pot.{name}" if held.is_piece and not by_seat else name
            yield Recollection(written, stored, by_seat, words)
