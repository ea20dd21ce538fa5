"""Random definitions, which between them use every word of the language."""

import random

from lrc_core.language.moments import MOMENTS

# N is a number, P a player, G a group, C a condition, W a word, O options, and A an action.
FORMS = {
    "N": "1|2|pot|{P}.seat|{P}.tokens|{P}.m|n|round|count({G})|total({G})|average({G})|most({G}, m)"
    "|({N} - {N})|({N} * {N})|{N} / 2|{N} / max({N}, 1)|({N} mod 3)|min({N}, {N})|({N} + -turn)"
    "|rate|{P}.starting_tokens|{P}.gold|pot.gold|draw(pips)|random({O})"
    "|{P}.choose('many', 0..min({N}, 3), {N})|choose('which', [3, 1, {P}.seat])",
    "O": "1..3|min({N}, 2)..2 + {P}.seat mod 2|[1, 3]|[2, {P}.tokens]",
    "P": "player|roller|king|seat(2)|{P}.left|{P}.next|{P}.right|{P}.foe|richest({G})|poorest({G})"
    "|random({G})|pick('whom', {G})|{P}.pick('whom', {G}, poorest(choices))",
    "G": "seated|holders|others|leaders|everyone|neighbours|empty_handed|unseated"
    "|(seated where tokens > {N})|(holders where member != {P} and {C})|(others where gold <= {N})",
    "C": "yes|used|{N} > {N}|{N} == {N}|{P} == {P}|{P} in {G}|not {C}|({C} or {C})|chance(1/3)"
    "|chance({N} / 9)|agrees('well', {C})|{P}.agrees('well')|{N} not in {O}|{W} != {W}"
    "|{W} in ['up', 'DOWN']|{N} < {N}|{N} >= {N}",
    "W": "way|draw(ways)|random(['up', 'Down'])|{P}.choose('way', ['down', 'up'], {W})",
    "A": "reverse|move min({N}, 3) from {P} to {P}|move {N} from pot to {P}|move 1 from {P} to pot"
    "|swap {P} and {P}|set n to {N} mod 5|add 1 to {P}.m|set king to {P}|set {P}.foe to {P}"
    "|set used to {C}|count {N} figure for {P}|{P} returns|say “{{{P}}} {{{W}}} {{{N}}}”"
    "|set way to {W}|subtract 1 from n|move 1 gold from bank to {P}|nothing"
    "|move min({N}, 2) gold from {P} to pot|move all gold from pot to discard",
}
SPECIAL = {
    "roll": ["change {N} L to C", "change roll.R dot to R", "reroll", "go again", "reroll all 1"],
    "roll_resolved": ["set n to roll.total - roll.lowest + roll.1"],
    "dice_count": ["roll min({N}, 4) dice", "roll 1 odd die and min({N}, 2) dice"],
    "last_holder": ["play on", "{G} win"],
    "game_start": ["{P} goes next"],
    "turn_end": ["{P} goes next"],
    "skip": ["{P} leaves", "player wins"],
    "face C": ["move roll.dot + roll.highest from player to pot"],
    "game_end": ["{G} win", "move 1 from pot to poorest(winners)", "player wins"],
    "evening_end": ["{G} win", "richest(winners).left wins"],
}
SECRETS = [
    "set each.m to each.choose('bid', 0..min(each.tokens, 2), 1)",
    "set each.foe to each.pick('whom', everyone where member != each)",
]
DECLARATIONS = [
    *("set n to 0", "set player.m to 0", "set king to nobody", "set used to no"),
    *("set player.foe to nobody", "set way to 'up'", "set way to 'down'"),
    "set passes to 0",
]
BOX = {
    "options": {"rate": "3/2"},
    "decks": {"ways": {"up": 2, "down": 1}, "pips": [1, 2, 2]},
    "dice": {"odd": ["L", "C", 1, 2]},
    "pieces": {"gold": 1},
    "keep": ["m", "gold", "king"],
}
CANNY = [
    {"answers": "well", "with": "player.gold > n - rate"},
    {"answers": "whom", "if": "used", "with": "richest(choices)"},
    {"answers": "many", "with": "player.m + roll.dot"},
    {"answers": "bid", "with": "most(others, m)"},
    {"answers": "which", "if": "3 in choices", "with": "pot"},
    {"answers": "way", "with": "UP"},
]


def fill(rng, form, depth=2, forms=FORMS):
    class Holes(dict):
        def __missing__(self, kind):
            fitting = [f for f in forms[kind].split("|") if depth > 0 or "{" not in f]
            return fill(rng, rng.choice(fitting), depth - 1, forms)

    return form.format_map(Holes())


def random_step(rng, forms, depth=1, under_each=False):
    each = not under_each and rng.random() < 0.4
    do = [fill(rng, rng.choice(forms)) for _ in range(2)]
    if each or under_each:
        do = [action.replace("player", "each") for action in do]
    if depth and rng.random() < 0.4:
        do.append(random_step(rng, forms, depth - 1, each or under_each))
    step = {"if": fill(rng, "{C}"), **({"each": fill(rng, "{G}")} if each else {}), "do": do}
    if each and rng.random() < 0.25:
        return step | {"secretly": True, "do": rng.choice(SECRETS)}
    if depth and rng.random() < 0.2:
        return {"do": ["set passes to 0", {"while": "passes < 2", "do": ["add 1 to passes", step]}]}
    return step | ({"else": fill(rng, rng.choice(forms))} if rng.random() < 0.2 else {})


def random_ruleset(seed, moments=3, parts_each=1):
    rng = random.Random(seed)
    parts = [
        {"when": "game_start", "do": DECLARATIONS},
        {"when": "roll", "do": "count roll.2 twos"},
    ]
    for when in rng.sample([moment.replace("X", "C") for moment in MOMENTS], moments) * parts_each:
        forms = SPECIAL.get(when, []) + ["{A}"] * 2 * (when not in ("game_end", "evening_end"))
        parts.append({"when": when, **random_step(rng, forms)})
    answers = [part for part in CANNY if f"('{part['answers']}'" in str(parts)]
    is_series = any(part["when"] == "evening_end" for part in parts)
    return {
        "players": rng.randint(3, 5),
        "tokens": 1 if is_series else 3,
        "max_turns": 15,
        "rules": [{"series": {"games": 2}}] if is_series else [],
        "strategies": rng.choice(["usual", "random", "canny" if answers else "random"]),
        "define": {"mine": {"parts": parts, **BOX}}
        | ({"canny": {"parts": answers}} if answers else {}),
    }
