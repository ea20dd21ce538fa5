# Two hours at a dollar a token, with twenty dollars each. Source: players' pages.
# Our reading: a game that has begun is finished, and a guest who cannot buy in sits out.
description: Two hours at a dollar a token, with twenty dollars each.
players: 8
rules:
  - cash:
      stake: 1.00
  - series:
      minutes: 120
      seconds_per_roll: 8
      bankroll: 20  # What each guest brings
      games: 1000   # So that the clock ends the evening
