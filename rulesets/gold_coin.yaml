# A second kind of piece. Source: made up for this toolkit.
description: Everyone has a gold coin, which can be sold to stay in.
players: 6
define:
  gold_coin:
    says: >
      Everyone starts with a gold coin. When you run out, you may put one in the pot and take
      {worth} tokens from it. Three dots win a coin back from the pot.
    options: {worth: 2}
    pieces: {gold: 1}
    parts:
      - when: token_zero
        if: player.gold > 0 and pot > 0 and agrees("sell a coin", pot >= worth)
        do:
          - move 1 gold from player to pot
          - move worth from pot to player
      - when: roll_resolved
        if: roll.dot == 3
        do: move 1 gold from pot to player
