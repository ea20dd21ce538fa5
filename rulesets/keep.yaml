# The die is L, L, R, R, C and one side on which you keep your token. Source: Ohio State University
# Extension.
description: Two Ls, two Rs, a C and only one dot.
players: 6
faces: [L, L, R, R, C, dot]
