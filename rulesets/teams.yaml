# Seats join the teams in turn: 1, 2, 1, 2. The game ends when only one team has tokens, and
# team-mates share the win and the pot. Source: ours.
description: Two teams, and the last with tokens wins.
players: 6
rules:
  - teams:
      count: 2
