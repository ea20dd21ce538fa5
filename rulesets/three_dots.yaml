# The pot can come back into play, so games run longer, and very long at a big table.
description: Three dots take the pot, and play goes on.
players: 6
rules:
  - three_dots:
      ends_game: false  # With true, three dots win outright
