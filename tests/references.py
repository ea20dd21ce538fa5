"""The right answers in tests/reference, whose README says where they come from."""

import json
from pathlib import Path


def reference(name):
    return json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())


def row_id(row):
    return json.dumps(row.get("ruleset", row.get("players"))).replace('"', "")


def figures(result):
    """Each figure that a reference row has, as an Estimate."""
    return {
        "win": [seat.win for seat in result.seats],
        "net": [seat.net for seat in result.seats],
        "no_winner": [result.no_winner],
        "turns": [result.turns],
        "rolls": [result.rolls],
    }


def pairs(result, row):
    """(name, Estimate, expected value) for every figure in the row."""
    for name, found in figures(result).items():
        if name in row:
            expected = row[name] if isinstance(row[name], list) else [row[name]]
            yield from ((name, *pair) for pair in zip(found, expected, strict=True))


def assert_close(estimate, expected, name=""):
    """Within 4.5 standard errors, which a right simulation misses once in 150,000 times."""
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low) / 1.96
    assert abs(estimate.value - expected) <= 4.5 * reach + 1e-9, (name, estimate, expected)


def findings(result):
    """All of a result that must not depend on how it was played."""
    return {k: v for k, v in result.to_dict().items() if k not in ("engine", "warnings")}
