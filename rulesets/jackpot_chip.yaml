# One token is marked, and passes like any other. Whoever puts it in the pot takes a share of the
# pot at the end. Source: leftcenterrightgame.com. Our reading: it is dealt at random, players pay
# without looking at their tokens, and the share is a quarter. It follows only Ls, Rs and Cs.
description: Whoever puts the marked token in the pot takes a quarter of the pot.
players: 6
define:
  jackpot_chip:
    says: One token is marked. Whoever puts it in the pot takes {share} of the pot at the end.
    options:
      share: 1/4
    parts:
      - when: game_start
        do:
          - set keeper to random(holders)
          - say "{keeper} has the marked token"
      # Each chance is out of the tokens that the earlier parts have not accounted for.
      - when: roll
        if: player == keeper and chance(roll.C / max(player.tokens, 1))
        do:
          - set keeper to nobody
          - set finder to player
          - say "The marked token goes to the pot"
      - when: roll
        if: player == keeper and chance(roll.L / max(player.tokens - roll.C, 1))
        do:
          - set keeper to player.left
          - say "The marked token goes to {keeper}"
      - when: roll
        if: player == keeper and chance(roll.R / max(player.tokens - roll.C - roll.L, 1))
        do:
          - set keeper to player.right
          - say "The marked token goes to {keeper}"
      - when: game_end
        do: move pot * share from pot to finder
