"""The rulesets that ship with the toolkit."""

from pathlib import Path


def bundled_rulesets() -> dict[str, Path]:
    """Each bundled ruleset's file, by name."""
    package = Path(__file__).parent.parent
    # A wheel holds them inside the package, and a clone beside it.
    folder = (
        package / "rulesets" if (package / "rulesets").is_dir() else package.parent / "rulesets"
    )
    return {file.stem: file for file in sorted(folder.glob("*.yaml"))}
