"""Prints the games of every ruleset that 0.2.0 bundled, and of some of a user's own."""

from pathlib import Path

from lrc_core import load_ruleset, play, simulate

HERE = Path(__file__).parent
BUNDLED = (
    "buy_back candy cards cash centre_cup classic counterclockwise double_pot elimination "
    "first_out_wins jackpot_chip keep lap_tax last_dollar last_to_center no_dice_cap no_dots "
    "one_wild_die party_night pass_a_shot plain_dice reroll robin_hood roll_off round_limit "
    "second_prize six_dice table_prize teams three_dice_first_round three_dots "
    "three_dots_to_win three_wilds_win timed_cull two_losses two_passes wild wild_cancels "
    "wild_takes_pot winner_carries "
)

rulesets = [load_ruleset(name) for name in BUNDLED.split()]
rulesets += [load_ruleset(HERE / "club.yaml", players=players) for players in (3, 4, 6)]
rulesets.append(load_ruleset(HERE / "own_rules.yaml", plugins=[HERE / "plugin.py"]))
for ruleset in rulesets:
    result = simulate(ruleset, games=300, seed=7, jobs=1)
    print(ruleset.name, f"{result.turns.value:.4f} {result.rolls.value:.4f}")
    print("  wins", *(f"{seat.win.value:.6f}" for seat in result.seats))
    print("  nets", *(f"{seat.net.value:.6f}" for seat in result.seats))
    for rule in result.rules:
        counters = {name: mean.value for name, mean in rule.counters.items()}
        print("  rule", rule.name, rule.fired.value, counters)
    game = play(ruleset, seed=7, game=3)
    print("  game", len(game.turns), game.winners, game.turns[-1].hands, *game.net)
