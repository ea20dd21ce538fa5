"""A checked definition, read back in plain English."""

import itertools
from collections.abc import Iterable, Iterator

import lrc_core.language.words  # noqa: F401
from lrc_core.language.definition import OPTION_IN_BRACES, Definition
from lrc_core.language.expressions import Clause
from lrc_core.language.moments import MOMENTS
from lrc_core.language.reader import Reader, figure
from lrc_core.language.words.steps import read_on


def read_back(clauses: Iterable[Clause]) -> str:
    return " ".join(sentences(clauses))


def sentences(clauses: Iterable[Clause]) -> Iterator[str]:
    """One for each part, and for each thing in the box."""
    for _, (first, *others) in itertools.groupby(clauses, key=lambda c: c.part or object()):
        named = [first, *(clause for clause in others if clause.asker)]
        if len(set(map(_sentence, named))) == 1:
            yield _sentence(first)
        else:  # The rules that ask have options of their own.
            yield from (_sentence(clause, f" by {clause.asker}") for clause in named)


def described(definition: Definition, clauses: Iterable[Clause]) -> str:
    """The rule in its designer's words, if there are any."""
    if definition.says is None:
        return read_back(clauses)
    values = {name.text.casefold(): figure(value) for name, value in definition.options}
    return OPTION_IN_BRACES.sub(lambda found: values[found[1].casefold()], definition.says.text)


def _sentence(clause: Clause, asker: str = "") -> str:
    if clause.moment == "setup":
        return f"{Reader('').read(clause.body)}."
    if clause.moment == "answer":
        opening, reader = f"When asked '{clause.subject}'{asker}", Reader("the player")
    else:
        moment = MOMENTS[clause.moment]
        opening, reader = moment.said.replace("X", clause.subject), Reader(moment.player)
    if clause.moment == "face X" and clause.subject in ("L", "R", "C"):
        opening += ", in place of its usual move"
    return f"{opening}{read_on(reader, clause.body)}."
