# The game as it comes in the box. Each key below is at its default, so copy this file and change
# what you like, or start a file of your own with `extends: classic`.
description: The printed rules.
players: 6                       # A count, or names: [Ann, Bo, Cy]
tokens: 3                        # For everyone, or one count per seat: [4, 3, 2]
dice: 3                          # One die per token in hand, up to this many
faces: [L, R, C, dot, dot, dot]  # Pass left, pass right, to the pot, keep
direction: clockwise
first: 1                         # A seat, a name, or random
