# The classic game for money. The odds are the same; the report gives each seat's net in dollars.
description: Play for money, at so much a token.
players: 6
rules:
  - cash:
      stake: 1.00  # What one token costs. Try --set cash.stake=5, or €2
