# If the last token goes to the pot, everyone is dealt in again and pays twice the last stake; the
# extra goes to the pot. Source: an older wording of Wikipedia's article, where it follows the rule
# that this file extends. The limit on the doubling is ours: most deals end that way, so without
# one the stakes run away.
extends: three_dots_to_win
description: If the last token goes to the pot, play on for twice the stake.
define:
  double_pot:
    says: >-
      If the last token goes to the pot, everyone is dealt in again for twice the last stake, up to
      {limit} times the first. The extra goes to the pot.
    options:
      limit: 64
    parts:
      - when: game_start
        do: set stake to 1
      - when: turn_end
        if: count(holders) == 0
        do:
          - set stake to min(stake * 2, limit)
          - say "Everyone is dealt in again, for {stake} times the first stake"
          - count "new deals"
      - when: turn_end
        if: count(holders) == 0
        each: seated
        do:
          - move each.starting_tokens * stake from bank to each
          - move each.tokens - each.starting_tokens from each to pot
