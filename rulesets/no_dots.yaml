# Twice as many Cs fill the pot twice as fast.
description: A die with no dots, so every token rolled for moves.
players: 6
faces: [L, L, R, R, C, C]
