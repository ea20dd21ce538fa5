# In a series, whoever is first to run out in two games sits out. Source: leftcenterrightgame.com.
# Our reading: they sit out the rest of an evening of ten games.
description: Ten games, and whoever is first out in two of them sits out.
players: 6
rules:
  - two_losses:
      losses: 2
  - series:
      games: 10
