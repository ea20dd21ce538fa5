"""A rule in English: what it says, and that no other rule says the same."""

import random

import attrs
import pytest
from language.generating import BOX, DECLARATIONS, FORMS, fill

from lrc_core import load_ruleset
from lrc_core.language.checking import check
from lrc_core.language.definition import DefinitionError, Surroundings
from lrc_core.language.wording import read_back, sentences
from lrc_core.ruleset.definitions import read_definition
from lrc_core.ruleset.model import rules_of
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place
from lrc_core.ruleset.parsing.nodes import node_of

# Few words and many ways to nest them, so that rules which differ only in their shape do come up.
SHAPES = {
    "N": "tokens|each.tokens|pot|{P}.tokens|({N} - {N})|({N} / {N})|-{N}|min({N}, {N})|count({G})",
    "P": "member|each|player|{P}.left|richest({G})|seat({N})",
    "G": "seated|({G} where {C})",
    "C": "used|({N} < {N})|({P} == {P})|({P} in {G})|(not {C})|({C} and {C})|({C} or {C})"
    "|({C} == {C})|agrees('q', {C})",
}
FACES = Surroundings({face.casefold(): face for face in ("L", "R", "C", "dot", "1", "2")})


def clause_of(part):
    rule = {"parts": [{"when": "game_start", "do": DECLARATIONS}, {"when": "token_zero", **part}]}
    return check(read_definition("mine", node_of(rule | BOX, Place()), Mistakes()), FACES)[-1]


def meaning(expr):
    """The same for expressions that differ only in ways that cannot matter."""
    args = [meaning(arg) for arg in expr.args]
    if expr.op in ("and", "or", "steps"):
        args = [inner for arg in args for inner in (arg.args if arg.op == expr.op else [arg])]
    if expr.op == "agrees()" and [arg.op for arg in args[1:]] == ["no"]:
        args.pop()
    return attrs.evolve(expr, args=tuple(args))


def random_steps(rng, depth):
    do = [random_steps(rng, depth - 1) if depth and rng.random() < 0.5 else "reverse" for _ in "ab"]
    keys = rng.choice([{}, {"if": "used"}, {"while": "used"}, {"if": "used", "else": do[1:]}])
    return {**keys, "do": do[: rng.randint(1, 2)]}


def random_parts(rng):
    for _ in range(1300):
        group = fill(rng, "seated where {C}", rng.randint(1, 3), SHAPES)
        yield {"each": "seated", "do": f"count count({group}) n"}
    for _ in range(250):
        yield {"do": fill(rng, "{A}", 2, FORMS)}
        yield {"if": "used", "do": [random_steps(rng, 2)]}
    yield from ({"do": f'say "{text}"'} for text in ("{pot}", "[the pot]", "the pot"))


def test_rules_that_differ_never_read_alike():
    meanings = {}
    for part in {str(part): part for part in random_parts(random.Random(0))}.values():
        try:
            clause = clause_of(part)
        except DefinitionError:  # `where` has been nested too deep.
            continue
        first, its_meaning = meanings.setdefault(read_back([clause]), (part, meaning(clause.body)))
        assert its_meaning == meaning(clause.body), (first, part)
    assert len(meanings) > 800


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("tokens < each.tokens", "whose hand is less than that player's hand"),
        ("each.tokens < tokens", "for whom that player's hand is less than their hand"),
        ("member != each", "who are not that player"),
    ],
)
def test_the_member_that_is_tested_is_told_from_the_one_that_is_visited(test, said):
    clause = clause_of({"each": "holders", "do": f"richest(seated where {test}) leaves"})
    assert f"(the seated players {said})" in read_back([clause])


def test_the_box_and_steps_are_read_back():
    bid = {"each": "holders", "secretly": True, "do": "set each.bid to each.choose('bid', 0..2)"}
    loop = {"while": "draw(luck) == 'more'", "do": ["move 1 gold from pot to player", "reroll 1 C"]}
    box = {"decks": {"luck": {"more": 1, "stop": 2}}, "dice": {"kind": ["L", "dot", "dot"]}}
    rule = {"when": "roll", "do": [bid, loop], **box, "pieces": {"gold": 2}, "keep": ["gold"]}
    (mine,) = rules_of(load_ruleset({"define": {"mine": rule}}))
    assert list(sentences(mine.kind.clauses)) == [
        """The deck 'luck' has 1 of "more" and 2 of "stop".""",
        "The sides of a 'kind' die are 1 L and 2 dot.",
        "Each player starts with 2 of the piece 'gold'.",
        "Through an evening, keep 'gold' from one game to the next.",
        "When the dice land: (for each of the players with tokens, all at once and in secret: set "
        "that player's 'bid' to the one of the numbers from 0 to 2 that that player chooses for "
        """'bid' (usually the first)); then (for as long as the next card of 'luck' is "more": """
        "move 1 'gold' from the pot to the roller; then throw 1 C again).",
    ]
