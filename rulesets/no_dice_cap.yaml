# In the classic game, tokens past the third are safe for the turn. Here none is.
description: Roll a die for every token you hold.
players: 6
dice: unlimited
