# For when the game has to end on time. Players who tie for the most tokens split the pot.
description: When the rounds run out, the most tokens wins.
players: 6
rules:
  - round_limit:
      rounds: 5
