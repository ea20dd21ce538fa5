# Only the order of turns changes: an L still goes to the next seat clockwise.
description: The dice pass to the right.
players: 6
direction: counterclockwise
