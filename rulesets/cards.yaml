# Unlike dice, a deck remembers: each card drawn changes the odds until the next shuffle.
description: The card game, with a deck in place of the dice.
players: 6
rules:
  - cards:
      deck: {L: 12, R: 12, C: 12, dot: 19}
