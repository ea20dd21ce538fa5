# Source: made up for this toolkit, after Pig and other games of pressing on or stopping.
description: Roll nothing but dots, and draw cards for the pot until you stop or bust.
players: 6
define:
  push_your_luck:
    says: >
      After two dice or more that are all dots, draw cards for as long as you dare. Each wins a
      token of the pot, but a bust loses them all, and one of your own.
    options: {enough: 2}  # The haul at which a usual player stops
    decks:
      luck: {token: 4, bust: 2}
    when: roll_resolved
    if: roll.dot == roll.dice and roll.dice > 1
    do:
      - while: not bust and haul < pot and agrees("draw a card", haul < enough)
        do:
          - set bust to draw(luck) == "bust"
          - add 1 to haul
      - if: bust
        do: move 1 from player to pot
        else: move haul from pot to player
      - set haul to 0
      - set bust to no
