# Nobody waits to be passed a token: the ring closes, and tokens go to whoever is still playing.
description: Run out of tokens and you leave the table.
players: 6
rules:
  - elimination
