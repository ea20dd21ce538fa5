# A sole holder rolls three dice on their turn, and needs three dots. After a C they roll again
# while they have tokens. Source: an older wording of Wikipedia's article. Our reading: any other
# roll is paid as usual, and if the last token goes to the pot then nobody wins.
description: The last holder must roll three dots, with three dice.
players: 6
define:
  three_dots_to_win:
    says: >-
      The only player with tokens rolls three dice, and wins on three dots. After a C they roll
      again if they still have a token.
    parts:
      - when: last_holder
        do: play on
      - when: dice_count
        if: count(holders) == 1 and player.tokens > 0
        do: roll 3 dice
      - when: roll
        if: count(holders) == 1 and roll.dot >= 3
        do: player wins
      - when: roll
        if: count(holders) == 1 and roll.C > 0 and player.tokens > roll.L + roll.R + roll.C
        do: go again
