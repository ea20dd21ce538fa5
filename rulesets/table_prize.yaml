# The host puts up a prize, so the table as a whole comes out ahead.
description: The winner takes a prize from the house as well as the pot.
players: 6
rules:
  - prize:
      value: 10  # In tokens, or in money if you add the cash rule
      name: the table prize
