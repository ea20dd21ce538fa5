# A C is a drink, and whoever has had most when the tokens are gone wins. Source: party rules.
# Our reading: the token goes to the pot, and players who tie share the win.
description: Each C is a drink; when the tokens are gone, the most drinks wins.
players: 6
define:
  pass_a_shot:
    says: Each C is a drink. Play until every token is gone, and then the most drinks wins.
    parts:
      - when: roll
        if: roll.C > 0
        do:
          - add roll.C to player.shots
          - count roll.C drinks for player
          - say "That makes {player.shots} for {player}"
      - when: last_holder
        do: play on
      - when: turn_end
        if: count(holders) == 0
        do: everyone where shots == most(everyone, shots) win
