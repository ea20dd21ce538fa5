"""`lrc new`: a plugin or a ruleset to start from."""

import contextlib
import importlib.util
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from lrc_core.cli.console import command_line, show
from lrc_core.engine.errors import InputError
from lrc_core.ruleset.parsing.mistakes import printable

app = typer.Typer(no_args_is_help=True, help="Write a plugin or a ruleset to start from.")

_TEMPLATES = Path(__file__).with_name("templates")
# The toolkit's own names, and those whose class would be a keyword or hide a template's import.
_RESERVED = ("toolkit", "classic", "none", "true", "false", "game", "player", "roll", "scenario")


@app.command()
def plugin(
    name: Annotated[Path, typer.Argument(help="The new folder, which also names the rule.")],
) -> None:
    """Write a package with a sample rule and its tests."""
    from lrc_core.ruleset.keys import key_named
    from lrc_core.ruleset.rules.registry import Registry

    rule = re.sub(r"[- ]", "_", name.name.lower()).removeprefix("lrc_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", rule):
        raise InputError(
            f"'{name.name}' cannot name a rule. Start with a letter, and use only a to z, digits "
            "and single underscores, as in lucky_seven."
        )
    module = f"lrc_{rule}"
    reserved = rule in _RESERVED or key_named(rule)
    if reserved or rule in Registry().names() or importlib.util.find_spec(module):
        raise InputError(f"the name '{rule}' is taken, by the toolkit or a package. Pick another.")
    names = {
        "rule": rule,
        "module": module,
        "package": module.replace("_", "-"),
        "cls": rule.title().replace("_", ""),
    }
    with _creating(name):
        name.mkdir()
        for template in (_TEMPLATES / "plugin").glob("*.tmpl"):
            text = Template(template.read_text("utf-8")).substitute(names)
            (name / Template(template.stem).substitute(names)).write_text(text, "utf-8")
    _report(
        f"Wrote the package {names['package']}. Its rule is in {name / module}.py. Next:",
        f"  {command_line('cd', str(name))}",
        "  pytest",
        "  pip install -e .",
        f"  lrc run classic --rule {rule}",
    )


@app.command()
def ruleset(
    name: Annotated[Path, typer.Argument(help="The new file. It gets .yaml if it has none.")],
) -> None:
    """Write a ruleset that explains every key."""
    if name.name in ("", ".."):
        raise InputError("give the ruleset a name, as in: lrc new ruleset friday")
    file = name if name.suffix.lower() in (".yaml", ".yml") else Path(f"{name}.yaml")
    with _creating(file), file.open("xb") as stream:
        stream.write((_TEMPLATES / "ruleset.yaml.tmpl").read_bytes())
    _report(f"Wrote {file}. Edit it, then:", f"  {command_line('lrc', 'run', str(file))}")


@contextlib.contextmanager
def _creating(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left alone. Pick another name.") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}.") from None


def _report(*lines: str) -> None:
    show("\n".join(map(printable, lines)))
