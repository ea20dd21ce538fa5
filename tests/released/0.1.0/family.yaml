# Sunday's game
extends: cash
description: Quarters, with a second chance.
players: [Ann, Bo, Cy]
chips: [3, 2, 2]
faces: {1: L, 2: C, 3: R, 4: dot, 5: dot, 6: W}
first: Bo
rules:
  - cash: {stake: $0.25}
  - wild: {policy: [richest, next, random]}
  - buy_back
  - candy: {chance: 5%}
