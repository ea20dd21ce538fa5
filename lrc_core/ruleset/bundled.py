"""What ships with the toolkit."""

from pathlib import Path

TOOLKIT = "lrc-toolkit"

# Those of 0.1.0, whose results do not say where a rule came from. Any other was the user's own.
FIRST_RULES = frozenset(
    {"buy_back", "candy", "cards", "cash", "dot_out", "elimination"}
    | {"first_out_wins", "prize", "round_limit", "three_dots", "wild"}
)

_GROUPS = {
    "The table and the dice": "classic plain_dice counterclockwise keep no_dots no_dice_cap"
    " six_dice three_dice_first_round cards roll_off",
    "Stakes and prizes": "cash table_prize candy second_prize three_dots jackpot_chip",
    "Running out, and catching up": "elimination two_passes buy_back timed_cull robin_hood lap_tax",
    "Other endings": "first_out_wins round_limit teams last_dollar three_dots_to_win double_pot"
    " last_to_center",
    "Wilds and choices": "wild one_wild_die three_wilds_win wild_cancels wild_takes_pot reroll",
    "Cards, bids and pieces": "event_cards push_your_luck sealed_bids gold_coin",
    "Parties and evenings": "centre_cup pass_a_shot party_night two_losses winner_carries"
    " league_night",
}


def bundled_rulesets() -> dict[str, Path]:
    """Each bundled ruleset's file, by name."""
    return {file.stem: file for file in sorted(_folder().glob("*.yaml"))}


def described_by_group() -> dict[str, dict[str, str]]:
    """Each one's description, under a heading. Loading them all would take a second."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    left = {
        name: yaml.load(file.read_bytes(), loader)["description"]
        for name, file in bundled_rulesets().items()
    }
    groups = {
        heading: {name: left.pop(name) for name in names.split() if name in left}
        for heading, names in _GROUPS.items()
    }
    return groups | ({"Others": left} if left else {})


def is_bundled(ruleset: Path) -> bool:
    return ruleset.resolve().parent == _folder().resolve()


def _folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel holds them inside the package, and a clone beside it.
    return package / "rulesets" if (package / "rulesets").is_dir() else package.parent / "rulesets"
