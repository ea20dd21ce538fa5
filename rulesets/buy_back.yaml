# A second life, at a price: the new token counts against the buyer's net.
description: A player who runs out buys back in.
players: 6
rules:
  - buy_back:
      times: 1   # For each player, in each game
      tokens: 1  # Bought each time
