# Halfway between the classic game and elimination. Being passed a token starts the count again.
description: Skip too many turns running and you leave the table.
players: 6
rules:
  - elimination:
      after_skips: 2
