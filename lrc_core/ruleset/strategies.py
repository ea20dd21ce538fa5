"""The key `strategies`: from each seat's name to what answers for it."""

from collections.abc import Collection, Mapping

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.language.definition import Definition
from lrc_core.ruleset.answerers import BUILT_IN, GOOD
from lrc_core.ruleset.parsing.converters import Context
from lrc_core.ruleset.parsing.mistakes import Mistakes, refusal, shown
from lrc_core.ruleset.parsing.nodes import Scalar
from lrc_core.ruleset.parsing.values import fold
from lrc_core.ruleset.rules.kinds import HouseRule, Mention
from lrc_core.ruleset.rules.options import configure
from lrc_core.ruleset.rules.registry import STRATEGY, Registry

_BUILT_IN = {fold(name): name for name in BUILT_IN}


@attrs.define
class StrategyLoader:
    registry: Registry
    bundled: Mapping[str, bool]  # By folded name, as for a rule's `Mention`.
    rules: Collection[str]  # Those in play.
    defined: Mapping[str, Definition]  # By folded name. They hide installed ones.
    _loaded: dict[str, HouseRule] = attrs.Factory(dict)

    def load(self, name: Scalar, context: Context) -> str:
        """The usual spelling of a strategy's name, once it is known to work."""
        folded = fold(name.text)
        if folded in _BUILT_IN and not self.registry.has(name.text, STRATEGY):
            return _BUILT_IN[folded]
        if definition := self.defined.get(folded):
            if not definition.is_strategy:
                cause = f"{shown(name.text)} is a rule. A strategy has the key 'answers'."
                raise refusal(name.place, cause)
            return definition.name
        if folded == GOOD and not self.registry.has(name.text, STRATEGY):
            if GOOD in map(fold, self.rules):
                raise refusal(name.place, f"{shown(name.text)} is a rule in play. Rename it.")
            return GOOD
        if folded not in self._loaded:
            self._loaded[folded] = self._load_class(name, context)
        return self._loaded[folded].kind.name

    def classes(
        self, names: Collection[str], compiled: Mapping[str, HouseRule]
    ) -> tuple[HouseRule, ...]:
        """Those of these loaded or defined strategies that are not built in."""
        known = {**self._loaded, **compiled}
        return tuple(known[name] for name in sorted(known.keys() & map(fold, names)))

    def _load_class(self, name: Scalar, context: Context) -> HouseRule:
        mistakes = Mistakes()
        try:
            kind = self.registry.load(
                name.text, STRATEGY, bundled=self.bundled.get(fold(name.text))
            )
        except InputError as error:
            for cause in str(error).split("\n"):
                mistakes.add(name.place, cause)
            raise mistakes.error() from error
        if kind.name in self.rules:
            cause = f"{shown(kind.name)} is also a rule in play. Rename the rule or the strategy."
            raise refusal(name.place, cause)
        return configure(kind, Mention(name), context, mistakes)
