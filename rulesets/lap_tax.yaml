# Each round, everyone above the average pays a token to the pot. Source: ours. The tax can take
# the last tokens, and then nobody wins.
description: Each round, everyone above the average pays the pot.
players: 6
define:
  lap_tax:
    says: Each round, everyone with more than the average puts a token in the pot.
    when: round_end
    each: seated where tokens > average(seated)
    do: move 1 from each to pot
