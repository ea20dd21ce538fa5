"""Prints the games of every ruleset that 0.1.0 bundled, and of two of a user's own."""

from pathlib import Path

from lrc_core import load_ruleset, play, simulate

HERE = Path(__file__).parent
BUNDLED = (
    "buy_back candy cards cash classic counterclockwise elimination first_out_wins last_dollar "
    "no_dice_cap no_dots plain_dice round_limit table_prize three_dots two_passes wild"
)

rulesets = [load_ruleset(name) for name in BUNDLED.split()]
rulesets.append(load_ruleset(HERE / "family.yaml"))
rulesets.append(load_ruleset(HERE / "own_rules.yaml", plugins=[HERE / "plugin.py"]))
for ruleset in rulesets:
    result = simulate(ruleset, games=2000, seed=7, jobs=1)
    print(ruleset.name, result.engine, f"{result.turns.value:.4f} {result.rolls.value:.4f}")
    print("  wins", *(f"{seat.win.value:.6f}" for seat in result.seats))
    print("  nets", *(f"{seat.net.value:.6f}" for seat in result.seats))
    for rule in result.rules:
        counters = {name: mean.value for name, mean in rule.counters.items()}
        print("  rule", rule.name, rule.fired.value, counters)
    game = play(ruleset, seed=7, game=3)
    print("  game", len(game.turns), game.winners, game.turns[-1].hands, *game.net)
