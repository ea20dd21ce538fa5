"""Says what a text that cannot be understood was probably meant to be. Nothing is repaired."""

import re
from difflib import get_close_matches

from lrc_core.language.definition import MOST_CHARACTERS, nearest
from lrc_core.language.moments import MOMENTS
from lrc_core.language.parsing import Start, parses
from lrc_core.language.vocabulary import VERBS

Slip = tuple[int, int, str]  # Where it starts and ends, and its cause.

HALF = "for half, divide by 2, as in: pot / 2"
COMMA = "A number has no comma: write 0.5 with a point, and 1000 with nothing."
SIDE_THROW = "For a throw on the side, write random(1..6), or random([...]) of the sides."
_OWN_LINE = "List each action on its own line, after a -"
_INSTEAD = {
    **dict.fromkeys("\u2013\u2014\u2212", "For minus, write a plain dash, -."),
    **{sign: f"Write {plain}" for sign, plain in zip("≥≤≠", (">=", "<=", "!="), strict=True)},
    **dict.fromkeys("\u00d7x", "For times, write *"),
    "÷": "To divide, write /",
    "%": "For a remainder, write mod.",
    "&": "Write the word: and.",
    "|": "Write the word: or.",
    "is": "To compare, write == or !=.",
}
# Each is tried where the parser stopped, before all of the above.
_AT_THE_FAULT = {
    r"(?<=\d),(?=\d)": COMMA,
    r"(?<=\d\s)%(?!\s*(?!(?:from|to|and|or)\b)[\w(])": "Write a percentage with no space: 50%",
    r"(?<==)[<>]|(?<=<)>": "Write >=, <= or !=",
}
# Each is sought outside quotes, in a text that is known to be wrong.
_ANYWHERE = {
    r"(?<=\w)['\u2019]s\b": "for what a player has, write a dot, as in: player.strikes",
    r"\b((swap|change|switch|trade)s? (seats|places|chairs)|moves? (one|a|1) seat)\b": (
        "players cannot change seats: that is out of the language's reach."
    ),
    r"\b(skips|is skipped|(skip|miss|misses|lose|loses) (a|one|their|the next) (turn|go))\b": (
        "to have a turn missed, set a memory such as player.grounded, and when it is set, answer "
        "dice_count with: roll 0 dice"
    ),
    r"(?:(?<=move )|(?<=add )|(?<=to ))roll (a|\d+) (\w+ )?(die|dice)\b": (
        f"this is an action, and not a number. {SIDE_THROW}"
    ),
    r"^draw(?= \w)": "a card is a value, and not an action. Write: set card to draw(DECK)",
    r"^if\b": "a condition has a key of its own. Write '- if: ...', and under it 'do: ...'.",
    r"\bsecretly\b(?= \w)": "'secretly' is a key. Beside 'each' and 'do', write: secretly: yes",
    r"(?<=^move )half(?= (of |the )*(pot|\w+\.tokens)\b)": HALF,
    r"(?<!\.)[.!]$": "leave out the full stop: this is not a sentence.",
}
_SAME = {"beginning": "start", "begins": "start", "starts": "start", "ends": "end", "over": "end"}
_SAME |= {"night": "evening", "series": "evening", "lap": "round", "skipped": "skip"}


def behind(text: str, start: Start) -> Slip | None:
    """The one slip, if it is a known one, behind all the flaws of this text."""
    plain = re.sub(r'"[^"]*"|“[^”]*”|(?<!\w)\'[^\']*\'', lambda m: "_" * len(m[0]), text)
    if '"' in plain or len(text) > MOST_CHARACTERS:
        return None
    for pattern, cause in _ANYWHERE.items():
        if found := re.search(pattern, plain, re.IGNORECASE):
            return *found.span(), cause
    joints = re.finditer(r"(?:[,;]|\s+(?:and|then)\b)+|\s", plain, re.IGNORECASE)
    for joint in joints if start == "action" else ():
        if parses(text[: joint.start()], start) and parses(text[joint.end() :], start):
            at = joint.start() + len(joint[0]) - len(joint[0].lstrip())
            return (
                at,
                joint.end() if joint[0].strip() else len(text),
                f"these are two actions. {_OWN_LINE}",
            )
    return None


def explain(text: str, at: int, start: Start) -> Slip:
    """Why the parser stopped `at` this character."""
    found = re.compile(r"\w+|\S?").match(text, at)
    assert found
    typed = found[0]
    if typed and typed in "\"'“":
        return at, len(text), "this quote is never closed."
    fault = f"'{typed}' cannot stand here." if typed else "this stops short."
    if advice := _advice(text, at, typed, start):
        return at, found.end(), f"{fault} {advice}"
    forms = {verb: entry.form for verb, entry in VERBS.items()}
    words = list(re.finditer(r"\w+", text))
    for word in words[:1] + [word for word in words if word.start() <= at][::-1]:
        if form := forms.get(word[0].casefold()):
            return at, found.end(), f"{fault} Write it as: {form}"
    for word in words[:1] + [word for word in words if word.start() == at]:
        verbs = [verb for verb in forms if forms[verb].startswith("P") != (word is words[0])]
        close = get_close_matches(word[0].casefold(), verbs, n=1, cutoff=0.7)
        if close and word[0].casefold() != "player":
            return *word.span(), f"there is no action '{word[0]}'. Did you mean '{close[0]}'?"
    return 0, len(text), f"this is not an action. {nearest('', forms)}"


def moment_meant(typed: str) -> str:
    """Advice for a moment that does not exist, such as `end of round`."""
    words = {_SAME.get(word, word) for word in re.findall(r"[^\W_]+", typed.casefold())}
    named = [moment for moment in MOMENTS if set(moment.split("_")) <= words]
    return nearest(max(named, key=len, default=typed), MOMENTS)


def _advice(text: str, at: int, typed: str, start: Start) -> str | None:
    for pattern, advice in _AT_THE_FAULT.items():
        if re.compile(pattern).match(text, at):
            return advice
    if typed.casefold() in _INSTEAD:
        return _INSTEAD[typed.casefold()]
    if any(text.count(left) != text.count(right) for left, right in ("()", "[]")):
        return "Check that each bracket has its partner."
    if start == "expression":
        return "Write a number, a player, a group or a condition, such as: player.tokens >= 3"
    return _OWN_LINE if typed.casefold() in (",", ";", "and", "then") else None
