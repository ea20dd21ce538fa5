# Only one of the dice has a W, and it is always among those rolled. Source:
# leftcenterrightgame.com. Our reading: the W replaces one of that die's three dots, and acts as in
# the ruleset wild. A die of its own under `dice` gives the same odds, as docs/language.md shows.
# This file draws the W by chance, so that a seed plays the games that it always has.
description: Only one of the dice has a W.
players: 6
rules:
  - wild
define:
  one_wild_die:
    says: One of the dice that you roll has a W in place of one of its dots.
    when: roll
    # The wild die is any one of those rolled, and one of its three dots is the W.
    if: roll.dot > 0 and chance(roll.dot / roll.dice / 3)
    do: change 1 dot to W
