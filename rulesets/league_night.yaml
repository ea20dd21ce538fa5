# Points decide the evening, and not money. Source: made up for this toolkit.
description: Five games, with points for winning and for being the last one out.
players: 6
rules:
  - series:
      games: 5
define:
  league:
    says: >
      Each game scores {first} points for its winner, and {second} for the last player to run out.
      Whoever has the most points wins the evening, and a tie is shared.
    options: {first: 3, second: 1}
    pieces: {points: 0}
    keep: [points]
    parts:
      - when: token_zero
        do: set runner_up to player
      - when: game_end
        do:
          - each: winners
            do: move first points from bank to each
          - if: runner_up not in winners
            do: move second points from bank to runner_up
      - when: evening_end
        do: (everyone where points == most(everyone, points)) win
