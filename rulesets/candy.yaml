# Played with sweets. Only the pot is nibbled, so the odds of winning stay and the winnings shrink.
description: Sweets for tokens, and some of the pot gets eaten.
players: 6
rules:
  - candy:
      chance: 5%  # After each roll. 0.05 and 1/20 mean the same
