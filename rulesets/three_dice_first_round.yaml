# Everyone rolls three dice in the first round, however few tokens they were dealt. Source: the
# printed rules. This file deals two each, so that the rule matters.
description: Two tokens each, but three dice in the first round.
players: 6
tokens: 2
define:
  three_dice_first_round:
    says: In the first round you roll three dice, if you have a token at all.
    when: dice_count
    if: round == 1 and player.tokens > 0
    do: roll 3 dice
