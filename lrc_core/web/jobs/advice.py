"""The toolkit's messages, less the advice that only a terminal could follow."""

import re

_OF_A_TERMINAL = re.compile(r"(?<!\S)--[a-z]{3}|`lrc |Ctrl-C|the CSV|You can simulate it instead")
_ASIDE = re.compile(r" \([^()]*\)")
_DASHES = re.compile(r"^--[a-z]+: |(?<!\S)--(?=[a-z]{3})")
_NEXT_CLAUSE = re.compile(r"(?<=\.) (?=[A-Z`])|(?<=;) ")


def for_the_page(message: str) -> str:
    """A line's first clause says what is the matter, so it stays, with flags as plain words."""
    return "\n".join(map(_line, message.split("\n")))


def _line(line: str) -> str:
    if not _OF_A_TERMINAL.search(line):
        return line
    line = _ASIDE.sub(lambda aside: "" if _OF_A_TERMINAL.search(aside[0]) else aside[0], line)
    first, *rest = _NEXT_CLAUSE.split(line)
    kept = " ".join([first, *(clause for clause in rest if not _OF_A_TERMINAL.search(clause))])
    return _DASHES.sub("", re.sub(r";$", ".", kept))
