# Cs fill a cup that whoever runs out drinks. Source: party rules. Our reading: a C still puts its
# token in the pot, and adds one measure.
description: Each C adds to a cup, and whoever runs out drinks it.
players: 6
define:
  centre_cup:
    says: Each C adds a measure to the cup. Whoever runs out of tokens drinks it.
    parts:
      - when: roll
        do: add roll.C to cup
      - when: token_zero
        do:
          - say "{player} drinks the cup, which holds {cup}"
          - count cup drinks for player
          - set cup to 0
