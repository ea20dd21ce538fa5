# Holding the last dollar is not enough: you have to roll for it, and you may lose it to the pot.
description: Play for money, and the last holder must roll dots to win.
players: 6
rules:
  - cash:
      stake: 1.00
  - dot_out:
      if_empty: reante  # Everyone buys in again and the pot grows. Or no_winner
