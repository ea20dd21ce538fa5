# The winner plays on with the pot, and everyone else buys in again. Source: players' pages.
# Our reading: the winner also starts the next game, and the evening has five.
description: Five games, and each winner plays on with the pot.
players: 6
rules:
  - series:
      games: 5
      carry: true
      starter: winner  # Or next, or same
