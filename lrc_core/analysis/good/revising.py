"""What the evidence on one question says: the tips to keep, and whether it is a real decision."""

from collections.abc import Sequence

import attrs

from lrc_core.analysis.good.evidence import SURE, Evidence
from lrc_core.analysis.good.search import best_line, polished
from lrc_core.analysis.good.tips import Line

MOST_TIPS = 5  # For each question.


def revised(evidence: Evidence, lines: Sequence[Line], least: float) -> list[Line]:
    """These tips, bettered. Each that is found in half of the games has to hold in the rest.

    `least` is the smallest gain that is worth a tip.
    """
    finding, checking = evidence.halves()
    kept = list(lines)
    if checking.gain(tuned := _tuned(finding, kept, least), kept).is_sure:
        kept = tuned
    while len(kept) < MOST_TIPS and (line := best_line(finding, kept)):
        gain = checking.gain([*kept, line], kept)
        if not gain.is_sure or gain.value < least:
            break
        kept = _tuned(finding, [*kept, line], 0)
    return kept if kept == list(lines) else _tuned(evidence, kept, least)


def pruned(evidence: Evidence, lines: Sequence[Line], least: float) -> list[Line]:
    """Without those that add too little to the others."""
    kept = list(lines)
    for place in reversed(range(len(kept))):
        if evidence.gain(kept, without := kept[:place] + kept[place + 1 :]).value < least:
            kept = without
    return kept


def is_in_doubt(evidence: Evidence, lines: Sequence[Line], large: float) -> bool:
    """Whether a further tip has some promise, and noise could hide a gain this `large`."""
    finding, checking = evidence.halves()
    if not evidence.is_writable or not (line := best_line(finding, lines)):
        return False
    gain, error = checking.gain([*lines, line], lines)
    return SURE * error > large and error < gain < 2 * SURE * error


def is_real(evidence: Evidence, lines: Sequence[Line]) -> bool:
    """Whether the answer was seen to matter, and no one fixed answer does as well as the tips."""
    if evidence.is_pick or not evidence.is_writable:
        return bool(lines) or _matters(evidence)
    fixed = ([Line(evidence.question, answer)] for answer in evidence.answers)
    return all(evidence.gain(lines, always).is_sure for always in fixed)


def _matters(evidence: Evidence) -> bool:
    """Whether any answer is seen to do worse or better than the usual one."""
    for signed in (attrs.evolve(evidence, worth=-evidence.worth), evidence):
        finding, checking = signed.halves()
        if (line := best_line(finding, [])) and checking.gain([line], []).is_sure:
            return True
    return False


def _tuned(evidence: Evidence, lines: Sequence[Line], least: float) -> list[Line]:
    """Each tip fitted to the others, and dropped if they have made it needless."""
    tuned = list(lines)
    for place in reversed(range(len(tuned))):
        tuned[place] = polished(evidence, tuned, place)
        if evidence.gain(tuned, without := tuned[:place] + tuned[place + 1 :]).value < least:
            tuned = without
    return tuned
