# The classic odds with no special dice. `lrc play` shows the pips, and takes them: --rolls "146 225"
description: The classic game with ordinary dice.
players: 6
faces: {1: L, 2: C, 3: R, 4: dot, 5: dot, 6: dot}
