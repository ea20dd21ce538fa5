"""What ships with the toolkit."""

from pathlib import Path

TOOLKIT = "lrc-toolkit"

# Those of 0.1.0, whose results do not say where a rule came from. Any other was the user's own.
FIRST_RULES = frozenset(
    {"buy_back", "candy", "cards", "cash", "dot_out", "elimination"}
    | {"first_out_wins", "prize", "round_limit", "three_dots", "wild"}
)


def bundled_rulesets() -> dict[str, Path]:
    """Each bundled ruleset's file, by name."""
    return {file.stem: file for file in sorted(_folder().glob("*.yaml"))}


def is_bundled(ruleset: Path) -> bool:
    return ruleset.resolve().parent == _folder().resolve()


def _folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel holds them inside the package, and a clone beside it.
    return package / "rulesets" if (package / "rulesets").is_dir() else package.parent / "rulesets"
