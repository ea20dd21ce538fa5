"""The rules that a ruleset may name: installed ones, imported only when named, and plugins."""

import functools
import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import check_hooks, hooks_of
from lrc_core.engine.rulebook import CLASSIC
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.keys import RESERVED, key_named
from lrc_core.ruleset.mistakes import shown
from lrc_core.ruleset.model import RuleKind
from lrc_core.ruleset.options import options_of
from lrc_core.ruleset.plugin_files import describe_failure, rule_of_class, rules_in_file
from lrc_core.ruleset.values import fold, nearest

GROUP = "lrc.rules"

Plugin = str | os.PathLike[str] | type


@attrs.frozen
class _Installed:
    """An entry point, not yet imported."""

    name: str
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
        self.chosen: dict[str, bool] = {}  # The rules named by class, and whether each is bundled.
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
        replaced = {kind.name for kind in self._added}
        return (*(kind for kind in self._inherited if kind.name not in replaced), *self._added)

    def choose(self, cls: type) -> str:
        """The name by which a ruleset gets this very class."""
        claim = self._claim_of(cls)
        self.chosen[claim.name] = claim.package == TOOLKIT
        return claim.name

    def names(self) -> list[str]:
        """Every rule's name, broken ones included. This imports none of them."""
        return sorted({claim.name for claim in self._claims()})

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.names())

    def load(self, name: str, *, bundled: bool | None = None) -> RuleKind:
        """The rule of this name. Raises InputError if it is unknown, broken or claimed twice.

        If `bundled` is True, a bundled rule wins. If it is False, one will not do.
        """
        claim = self._winner(name, bundled)
        try:
            kind = claim if isinstance(claim, RuleKind) else _import(claim)
            _check(kind)
        except InputError as error:
            subject = f"rule '{claim.name}'"
            causes = (line.removeprefix(f"{subject}: ") for line in str(error).splitlines())
            broken = f"{subject} from {_owner(claim)} is broken: "
            raise InputError("\n".join(broken + cause for cause in causes)) from error
        return kind

    def _winner(self, name: str, bundled: bool | None) -> _Claim:
        claims = [claim for claim in self._claims() if fold(claim.name) == fold(name)]
        if not claims:
            raise InputError(f"there is no rule {shown(name)}. {nearest(name, self.names())}")
        ours = [claim for claim in claims if claim.package == TOOLKIT]
        plugins: list[_Claim] = [claim for claim in claims if claim.package is None]
        theirs = plugins or [claim for claim in claims if claim.package != TOOLKIT]
        if bundled is False and not theirs:
            raise InputError(
                f"this result was played with a rule {shown(name)} that is not the bundled one of "
                "that name. Give its file with --plugin, or install its package."
            )
        best = (ours or theirs) if bundled else (theirs or ours)
        if len(best) > 1:
            owners = " and ".join(sorted(map(_owner, best)))
            raise InputError(
                f"the rule '{best[0].name}' is claimed by both {owners}. Remove or rename one."
            )
        return best[0]

    def _claims(self) -> list[_Claim]:
        return [*_installed(), *self.plugins]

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
    about = functools.cache(lambda package: package.metadata)  # Each use reads its file again.
    return tuple(
        _Installed(entry.name, entry, about(entry.dist)["Name"], about(entry.dist)["Version"])
        for entry in metadata.entry_points(group=GROUP)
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


def _check(kind: RuleKind) -> None:
    if key_named(kind.name) in RESERVED or fold(kind.name) in (CLASSIC, "none") or "." in kind.name:
        raise InputError(
            "a rule may not be named like a ruleset key, 'classic' or 'none'. Rename it."
        )
    check_hooks(kind.name, kind.cls)
    if not hooks_of(kind.cls):
        raise InputError("it has no hooks, so it would do nothing. Mark a method with @hookimpl.")
    options_of(kind.cls)
