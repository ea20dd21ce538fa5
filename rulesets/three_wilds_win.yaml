# Three Ws win outright. Source: public simulators and apps of LCR Wild.
extends: wild
description: A W takes a token from another player; three win the game.
define:
  three_wilds_win:
    says: Three Ws win the game.
    when: roll
    if: roll.W >= 3
    do: player wins
