# A roll with no dot turns up a card. Source: made up for this toolkit.
description: Roll no dot, and turn up an event card.
players: 6
define:
  event_cards:
    says: >
      After a roll of two dice or more with no dot, draw a card. Tax: the richest pays the pot.
      Gift: take a token from the pot. Rob: take one from any other player. Wave: everyone passes
      one left. Turnabout: play changes direction.
    decks:
      events: {tax: 3, gift: 2, rob: 2, wave: 1, turnabout: 1}
    when: roll_resolved
    if: roll.dot == 0 and roll.dice > 1
    do:
      - set card to draw(events)
      - if: card == "tax" and count(holders) > 1
        do: move 1 from richest(seated) to pot
      - if: card == "gift"
        do: move 1 from pot to player
      - if: card == "rob"
        do: move 1 from pick("rob", others where tokens > 0, richest(choices)) to player
      - if: card == "wave"
        each: holders
        do: move 1 from each to each.left
      - if: card == "turnabout"
        do: reverse
