# A W cancels a C, else an L, else an R. Source: public simulators and apps of LCR Wild.
# Our reading: a W that cancels is used up, and one with nothing to cancel takes a token as usual.
extends: wild
description: A W cancels a C, an L or an R, if it can.
define:
  wild_cancels:
    says: Each W cancels a C, or else an L, or else an R. Both dice then count as dots.
    when: roll
    if: roll.W > 0
    do:
      - set pairs to min(roll.W, roll.C)
      - change pairs C to dot
      - change pairs W to dot
      - set pairs to min(roll.W, roll.L)
      - change pairs L to dot
      - change pairs W to dot
      - set pairs to min(roll.W, roll.R)
      - change pairs R to dot
      - change pairs W to dot
      - set pairs to 0  # So that `lrc solve` has nothing more to remember
