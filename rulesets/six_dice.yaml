# Every holder rolls six dice and pays what they can, Cs first. Source: players' pages.
description: Everyone with a token rolls six dice, and pays the pot first.
players: 6
define:
  six_dice:
    says: If you have a token, roll six dice and pay what you can, Cs first.
    parts:
      - when: dice_count
        if: player.tokens > 0
        do: roll 6 dice
      - when: roll
        do: move roll.C from player to pot
      - when: face C  # Already paid, ahead of the Ls and Rs
        do: nothing
