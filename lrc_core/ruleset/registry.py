"""The rules that a ruleset may name: installed ones, imported only when named, and plugins."""

import functools
import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import check_hooks, hooks_of
from lrc_core.engine.rulebook import CLASSIC
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.mistakes import shown
from lrc_core.ruleset.model import RuleKind
from lrc_core.ruleset.options import options_of
from lrc_core.ruleset.plugin_files import describe_failure, rule_of_class, rules_in_file
from lrc_core.ruleset.values import fold, nearest

GROUP = "lrc.rules"

Plugin = str | os.PathLike[str] | type
_Claim = RuleKind | metadata.EntryPoint


class Registry:
    """`inherited` rules are those of an earlier ruleset. A plugin of the same name replaces one."""

    def __init__(self, plugins: Iterable[Plugin] = (), inherited: Iterable[RuleKind] = ()) -> None:
        self._inherited = tuple(inherited)
        self._added: list[RuleKind] = []
        for plugin in plugins:
            if isinstance(plugin, type):
                self.add_class(plugin)
            elif isinstance(plugin, str | os.PathLike):
                self._add(rules_in_file(Path(plugin)))
            else:
                raise InputError(f"a plugin is a file or a class, not {shown(repr(plugin))}.")

    @property
    def plugins(self) -> tuple[RuleKind, ...]:
        """The rules that are not installed."""
        replaced = {kind.name for kind in self._added}
        return (*(kind for kind in self._inherited if kind.name not in replaced), *self._added)

    def add_class(self, cls: type) -> str:
        """Let rulesets name this class, and return its name."""
        for entry in _installed():
            module, _, name = entry.value.partition(":")
            if getattr(sys.modules.get(module.strip()), name.strip(), None) is cls:
                return entry.name
        kind = next((kind for kind in self._added if kind.cls is cls), None) or rule_of_class(cls)
        self._add([kind])
        return kind.name

    def names(self) -> list[str]:
        """Every rule's name, broken ones included. This imports none of them."""
        return sorted({claim.name for claim in self._claims()})

    def load(self, name: str) -> RuleKind:
        """The rule of this name. Raises InputError if it is unknown, broken or claimed twice."""
        claims = [claim for claim in self._claims() if fold(claim.name) == fold(name)]
        if not claims:
            raise InputError(f"there is no rule {shown(name)}. {nearest(name, self.names())}")
        name = claims[0].name
        if len(claims) > 1:
            owners = " and ".join(sorted(map(_owner, claims)))
            raise InputError(
                f"the rule '{name}' is claimed by both {owners}. Remove or rename one."
            )
        try:
            kind = claims[0] if isinstance(claims[0], RuleKind) else _import(claims[0])
            _check(kind)
        except InputError as error:
            broken = f"rule '{name}' from {_owner(claims[0])} is broken: "
            causes = (line.removeprefix(f"rule '{name}': ") for line in str(error).splitlines())
            raise InputError("\n".join(broken + cause for cause in causes)) from error
        return kind

    def _claims(self) -> list[_Claim]:
        return [*_installed(), *self.plugins]

    def _add(self, kinds: Iterable[RuleKind]) -> None:
        self._added += [kind for kind in kinds if all(kind.cls is not k.cls for k in self._added)]


def _installed() -> tuple[metadata.EntryPoint, ...]:
    """The installed rules. They are listed afresh only once a folder of packages has changed."""
    folders = [Path(folder).absolute() for folder in sys.path]
    return _scan(tuple((f, f.stat().st_mtime_ns) for f in folders if os.access(f, os.R_OK)))


@functools.lru_cache(maxsize=1)
def _scan(_changed: object) -> tuple[metadata.EntryPoint, ...]:
    return tuple(metadata.entry_points(group=GROUP))


def _owner(claim: _Claim) -> str:
    if isinstance(claim, RuleKind):
        return str(claim.file or f"the class {claim.cls.__qualname__}")
    return f"the package {claim.dist.name if claim.dist else claim.value}"


def _import(entry: metadata.EntryPoint) -> RuleKind:
    try:
        cls = entry.load()
    except (Exception, SystemExit) as error:
        raise InputError(f"it failed to import: {describe_failure(error)}") from error
    if not isinstance(cls, type):
        raise InputError(f"its entry point must name a class, and '{entry.value}' is not one.")
    assert entry.dist
    about = entry.dist.metadata  # Each use of it reads the file again.
    return RuleKind(entry.name, cls, about["Name"], about["Version"])


def _check(kind: RuleKind) -> None:
    if key_named(kind.name) or fold(kind.name) in (CLASSIC, "none") or "." in kind.name:
        raise InputError(
            "a rule may not be named like a ruleset key, 'classic' or 'none'. Rename it."
        )
    check_hooks(kind.name, kind.cls)
    if not hooks_of(kind.cls):
        raise InputError("it has no hooks, so it would do nothing. Mark a method with @hookimpl.")
    options_of(kind.cls)
