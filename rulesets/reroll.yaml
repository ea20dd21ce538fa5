# Once a turn, a roller may pay the pot to throw again. Source: ours.
# That is a decision on most turns: `lrc skill reroll` says whether it matters.
description: A roller may pay a token to roll again.
players: 4  # Few enough to find the best play in seconds
rules:
  - reroll:
      cost: 1  # Paid to the pot, by a roller who holds more than that
