"""A rule at each stage: as a ruleset names it, as its class is found, and with its options."""

import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from lrc_core.language.definition import Definition
from lrc_core.language.expressions import Clause
from lrc_core.ruleset.parsing.nodes import Node, Scalar

DEFINED = "defined"  # The origin of a rule that its ruleset defines.


@attrs.frozen
class Mention:
    """A rule as a ruleset names it. Its options are keyed by their folded names."""

    name: Scalar
    options: Mapping[str, tuple[Scalar, Node]] = attrs.Factory(dict)
    on: bool = True
    listed: bool = False  # Under `rules`, which gives it a place, and not only in a setting.
    malformed: Node | None = None  # What followed the name, if that was not options, on or off.
    bundled: bool | None = None  # Whether it must be the bundled rule, or must not. None is either.

    def over(self, earlier: "Mention") -> "Mention":
        return attrs.evolve(
            self,
            options={**earlier.options, **self.options},
            listed=self.listed or earlier.listed,
            malformed=self.malformed or earlier.malformed,
            bundled=earlier.bundled if self.bundled is None else self.bundled,
        )


@attrs.frozen
class RuleKind:
    """A rule or strategy that a ruleset may name, and where it came from."""

    name: str
    cls: type
    package: str | None = None  # The installed distribution, if there is one.
    version: str | None = None
    file: Path | None = None  # The --plugin file, if it came from one.
    digest: str | None = attrs.field(default=None, eq=False)  # Of code that is not installed.

    @property
    def origin(self) -> str:
        return self.package or (self.file.name if self.file else "not installed")

    def make(self, options: Mapping[str, Any]) -> object:
        return self.cls(**copy.deepcopy(dict(options)))


@attrs.frozen
class DefinedKind(RuleKind):
    """One that its ruleset defines. Its class is made for the values that its options have."""

    cls: type = attrs.field(eq=False, kw_only=True)
    definition: Definition = attrs.field(kw_only=True)
    clauses: tuple[Clause, ...] = attrs.field(kw_only=True, eq=False)

    @classmethod
    def of(cls, definition: Definition, clauses: tuple[Clause, ...]) -> "DefinedKind":
        from lrc_core.language.plugin import plugin_class  # Not for other rulesets to wait for.
        from lrc_core.language.wording import described

        plugin = plugin_class(clauses, described(definition, clauses))
        return cls(definition.name, cls=plugin, definition=definition, clauses=clauses)

    @property
    def origin(self) -> str:
        return DEFINED

    def make(self, options: Mapping[str, Any]) -> object:
        return self.cls()

    def __reduce__(self) -> tuple[Any, ...]:
        return DefinedKind.of, (self.definition, self.clauses)  # Data travels, and never closures.


@attrs.frozen
class HouseRule:
    """A rule or strategy with the value of every one of its options."""

    kind: RuleKind
    options: Mapping[str, Any] = attrs.field(hash=False)

    def build(self) -> object:
        """A fresh rule, so that one run leaves nothing on it for the next."""
        return self.kind.make(self.options)
