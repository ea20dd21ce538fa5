# After some rounds, players with under three tokens leave. Source: leftcenterrightgame.com.
# Our reading: it happens once, after the second round, and a leaver's tokens go to the pot.
description: After two rounds, whoever has under three tokens is out.
players: 6
define:
  timed_cull:
    says: When round {rounds} ends, everyone with fewer than {needed} tokens leaves the table.
    options:
      rounds: 2
      needed: 3
    when: round_end
    if: round == rounds
    each: seated where tokens < needed
    do: each leaves
