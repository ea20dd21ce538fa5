"""The rules and strategies that a ruleset may name. Installed ones are imported when named."""

import functools
import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import check_hooks, hooks_of
from lrc_core.engine.table import CLASSIC
from lrc_core.ruleset.answerers import BUILT_IN
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.keys import RESERVED, key_named
from lrc_core.ruleset.parsing.mistakes import shown
from lrc_core.ruleset.parsing.values import fold, nearest
from lrc_core.ruleset.rules.kinds import RuleKind
from lrc_core.ruleset.rules.options import options_of
from lrc_core.ruleset.rules.plugin_files import describe_failure, rule_of_class, rules_in_file

Plugin = str | os.PathLike[str] | type


@attrs.frozen
class Role:
    """What a class is for. Each role has names of its own."""

    noun: str
    key: str  # In a ruleset, and after `lrc.` as a group of entry points.
    built_in: tuple[str, ...] = ()


RULE, STRATEGY = ROLES = Role("rule", "rules"), Role("strategy", "strategies", BUILT_IN)


def role_of(cls: type) -> Role:
    return STRATEGY if "answer" in hooks_of(cls).values() else RULE


@attrs.frozen
class _Installed:
    """An entry point, not yet imported."""

    name: str
    role: Role
    entry: metadata.EntryPoint
    package: str
    version: str


_Claim = RuleKind | _Installed


class Registry:
    """Of rules with one name, a plugin's wins over a package's, and that over a bundled one.

    `inherited` rules are the plugins of an earlier ruleset. A plugin of the same name replaces one.
    """

    def __init__(self, plugins: Iterable[Plugin] = (), inherited: Iterable[RuleKind] = ()) -> None:
        self._inherited = tuple(inherited)
        self._added: list[RuleKind] = []
        # The names that were given as classes, and whether each is a bundled one.
        self.chosen: dict[Role, dict[str, bool]] = {role: {} for role in ROLES}
        for plugin in plugins:
            if isinstance(plugin, type):
                self._claim_of(plugin)
            elif isinstance(plugin, str | os.PathLike):
                self._add(rules_in_file(Path(plugin)))
            else:
                raise InputError(f"a plugin is a file or a class, not {shown(repr(plugin))}.")

    @property
    def plugins(self) -> tuple[RuleKind, ...]:
        """The rules that are not installed."""
        replaced = {(kind.name, role_of(kind.cls)) for kind in self._added}
        kept = [kind for kind in self._inherited if (kind.name, role_of(kind.cls)) not in replaced]
        return (*kept, *self._added)

    def choose(self, cls: type) -> str:
        """The name by which a ruleset gets this very class."""
        claim = self._claim_of(cls)
        self.chosen[role_of(cls)][claim.name] = claim.package == TOOLKIT
        return claim.name

    def names(self, role: Role = RULE) -> list[str]:
        """Every class's name, broken ones included. This imports none of them."""
        return sorted({claim.name for claim in self._claims(role)})

    def has(self, name: str, role: Role = RULE) -> bool:
        return fold(name) in map(fold, self.names(role))

    def load(self, name: str, role: Role = RULE, *, bundled: bool | None = None) -> RuleKind:
        """The class of this name. Raises InputError if it is unknown, broken or claimed twice.

        If `bundled` is True, a bundled one wins. If it is False, one will not do.
        """
        claim = self._winner(name, role, bundled)
        try:
            kind = claim if isinstance(claim, RuleKind) else _import(claim)
            _check(kind, role)
        except InputError as error:
            subject = f"rule '{claim.name}': "
            causes = (line.removeprefix(subject) for line in str(error).splitlines())
            broken = f"{role.noun} '{claim.name}' from {_owner(claim)} is broken: "
            raise InputError("\n".join(broken + cause for cause in causes)) from error
        return kind

    def _winner(self, name: str, role: Role, bundled: bool | None) -> _Claim:
        claims = [claim for claim in self._claims(role) if fold(claim.name) == fold(name)]
        if not claims and bundled is not False:
            raise InputError(f"there is no {role.noun} {shown(name)}. {self._advice(name, role)}")
        ours = [claim for claim in claims if claim.package == TOOLKIT]
        plugins: list[_Claim] = [claim for claim in claims if claim.package is None]
        theirs = plugins or [claim for claim in claims if claim.package != TOOLKIT]
        if bundled is False and not theirs:
            raise InputError(
                f"this result was played with a {role.noun} {shown(name)} that is not a bundled "
                "one. Give its file with --plugin, or install its package."
            )
        best = (ours or theirs) if bundled else (theirs or ours)
        if len(best) > 1:
            owners = " and ".join(sorted(map(_owner, best)))
            raise InputError(
                f"the {role.noun} '{best[0].name}' is claimed by both {owners}. "
                "Remove or rename one."
            )
        return best[0]

    def _advice(self, name: str, role: Role) -> str:
        for other in ROLES:
            if fold(name) in map(fold, (*other.built_in, *self.names(other))):
                return f"It is a {other.noun}: name it under '{other.key}'."
        advice = nearest(name, [*role.built_in, *self.names(role)])
        return f"{advice} To write your own, put it under 'define:', as `lrc new ruleset` shows."

    def _claims(self, role: Role) -> list[_Claim]:
        installed = [claim for claim in _installed() if claim.role is role]
        return [*installed, *(kind for kind in self.plugins if role_of(kind.cls) is role)]

    def _claim_of(self, cls: type) -> _Claim:
        """The entry point of a class, or else the class as a plugin."""
        for installed in _installed():
            module, _, name = installed.entry.value.partition(":")
            if getattr(sys.modules.get(module.strip()), name.strip(), None) is cls:
                return installed
        kind = next((kind for kind in self._added if kind.cls is cls), None) or rule_of_class(cls)
        self._add([kind])
        return kind

    def _add(self, kinds: Iterable[RuleKind]) -> None:
        self._added += [kind for kind in kinds if all(kind.cls is not k.cls for k in self._added)]


def _installed() -> tuple[_Installed, ...]:
    """The installed rules. They are listed afresh only once a folder of packages has changed."""
    folders = [Path(folder).absolute() for folder in sys.path]
    return _scan(tuple((f, f.stat().st_mtime_ns) for f in folders if os.access(f, os.R_OK)))


@functools.lru_cache(maxsize=1)
def _scan(_changed: object) -> tuple[_Installed, ...]:
    entries = metadata.entry_points()
    about = functools.cache(lambda package: package.metadata)  # Each use reads its file again.
    return tuple(
        _Installed(entry.name, role, entry, about(entry.dist)["Name"], about(entry.dist)["Version"])
        for role in ROLES
        for entry in entries.select(group=f"lrc.{role.key}")
    )


def _owner(claim: _Claim) -> str:
    if isinstance(claim, RuleKind):
        return str(claim.file or f"the class {claim.cls.__qualname__}")
    return f"the package {claim.package}"


def _import(installed: _Installed) -> RuleKind:
    entry = installed.entry
    try:
        cls = entry.load()
    except (Exception, SystemExit) as error:
        raise InputError(f"it failed to import: {describe_failure(error)}") from error
    if not isinstance(cls, type):
        raise InputError(f"its entry point must name a class, and '{entry.value}' is not one.")
    return RuleKind(entry.name, cls, installed.package, installed.version)


def _check(kind: RuleKind, role: Role) -> None:
    if fold(kind.name) in map(fold, role.built_in):
        raise InputError(f"a {role.noun} of that name is built in. Rename it.")
    if key_named(kind.name) in RESERVED or fold(kind.name) in (CLASSIC, "none") or "." in kind.name:
        raise InputError(
            f"a {role.noun} may not be named like a ruleset key, 'classic' or 'none'. Rename it."
        )
    check_hooks(kind.name, kind.cls)
    if not hooks_of(kind.cls):
        raise InputError("it has no hooks, so it would do nothing. Mark a method with @hookimpl.")
    if role is STRATEGY and set(hooks_of(kind.cls).values()) != {"answer"}:
        raise InputError("a strategy has the hook answer, and no other. Put the rest in a rule.")
    if role is not role_of(kind.cls):
        raise InputError("it has the hook answer, so it belongs under 'lrc.strategies'.")
    options_of(kind.cls)
