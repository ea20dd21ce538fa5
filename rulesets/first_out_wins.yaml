# The aim is turned around, which makes for very short games that favour the early seats.
description: The first player to run out of tokens wins.
players: 6
rules:
  - first_out_wins
