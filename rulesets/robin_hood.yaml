# Each round, the richest player gives the poorest a token, if they are far enough apart.
# Source: ours. Try `lrc sweep robin_hood --vary robin_hood.gap=2..5`.
description: Each round, the richest player gives the poorest a token.
players: 6
define:
  robin_hood:
    says: Each round, the richest player gives the poorest a token if the gap is {gap} or more.
    options:
      gap: 2
    when: round_end
    if: richest(seated).tokens - poorest(seated).tokens >= gap
    do: move 1 from richest(seated) to poorest(seated)
