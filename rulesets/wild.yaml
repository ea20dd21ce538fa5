# One dot becomes a W, which brings the game its only choice: whom to take from.
description: A W takes a token from another player; three take the pot.
players: 6
faces: [L, R, C, W, dot, dot]
rules:
  - wild:
      policy: richest  # Or poorest, next or random; or a list with one for each seat
