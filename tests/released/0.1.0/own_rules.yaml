players: 3
faces: [L, R, C, star, dot, dot]
rules:
  - teams: {chance: 1/3, keep: [1, 2, 1]}
  - strategies
  - elimination
