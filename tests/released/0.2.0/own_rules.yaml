players: 3
tokens: 2
rules:
  - gift: {keep: 1}
strategies: [best, usual, generous]
