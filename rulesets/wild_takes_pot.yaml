# A W may take from the pot in place of a player. Source: public simulators and apps of LCR Wild.
# Our reading: the roller chooses once for both Ws, before the roll is paid, and usually agrees.
extends: wild
description: A W may take its token from the pot.
define:
  wild_takes_pot:
    says: With one or two Ws, you may take that many tokens from the pot and leave the players be.
    when: roll
    if: roll.W > 0 and roll.W < 3 and pot >= roll.W and agrees("take from the pot", yes)
    do:
      - move roll.W from pot to player
      - change all W to dot
