# Play until every token is in the pot. Whoever puts in the last one wins. Source: a code golf
# puzzle.
description: Whoever puts the last token in the pot wins.
players: 6
define:
  last_to_center:
    says: Play until every token is in the pot. Whoever puts in the last one wins.
    parts:
      - when: last_holder
        do: play on
      - when: roll_resolved
        if: count(holders) == 0
        do: player wins
