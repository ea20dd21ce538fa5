# The runner-up is paid. Source: leftcenterrightgame.com.
# Our reading: the runner-up is the last player to run out, and takes a quarter of the pot.
description: The last player to run out takes a quarter of the pot.
players: 6
rules:
  - second_prize:
      share: 1/4  # Rounded down
