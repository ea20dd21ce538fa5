"""The tips for a game, which Skill shows, good players follow and a person may ask about."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from lrc_core.analysis.good.tips import as_definition, in_english
from lrc_core.analysis.results.skill import Skill
from lrc_core.ruleset.casting import name_for_tips
from lrc_core.ruleset.model import Ruleset
from lrc_core.web.jobs import reporting
from lrc_core.web.jobs.sketch import Sketch


class Tips(NamedTuple):
    definition: Mapping[str, Any] | None = None  # If any tip was found.
    said: tuple[tuple[str, str], ...] = ()  # Each one's question, and its sentence.

    def to_define(self, ruleset: Ruleset) -> str:
        """What to add under `define`, unless the ruleset has it already."""
        if not self.definition or self.definition in ruleset.to_dict().get("define", {}).values():
            return ""
        named = {name_for_tips(ruleset): self.definition}
        return yaml.safe_dump(named, sort_keys=False, allow_unicode=True, width=10**9)


def of_skill(found: Skill) -> Tips:
    return Tips(found.good, tuple((tip.question, tip.text) for tip in found.tips))


def learnt(sketch: Sketch) -> Iterator[Tips]:
    """The same tips as Skill's, without measuring their worth."""
    from lrc_core.analysis.good.learning import learn_in_full  # Imports numba.

    lines = learn_in_full(sketch.load(), reporting.progress).lines
    said = tuple((line.question, in_english(line)) for line in lines)
    yield Tips(as_definition(lines) if lines else None, said)
