# A choice
wager:
  says: Before you roll, you may stake one or two tokens, and on a coin toss win or lose them.
  when: turn_start
  if: player.tokens > 1 and pot > 1
  do:
    - set stake to choose("stake", 0..min(player.tokens - 1, 2), 1)
    - if: chance(1/2)
      do: move stake from pot to player
      else: move stake from player to pot
    - set stake to 0
---
# A deck
fortune:
  says: After two or more Cs, draw a card. A gift takes a token from the pot, and a tax pays one.
  decks:
    fortunes: {gift: 3, tax: 1, calm: 2}
  when: roll_resolved
  if: roll.C >= 2
  do:
    - set card to draw(fortunes)
    - if: card == "gift"
      do: move 1 from pot to player
    - if: card == "tax"
      do: move 1 from player to pot
---
# A piece
lifeline:
  says: Everyone starts with a life. When you run out, it buys you {worth} from the pot.
  options: {worth: 1}
  pieces: {life: 1}
  when: token_zero
  if: player.life > 0 and pot > 0
  do:
    - move 1 life from player to discard
    - move worth from pot to player
