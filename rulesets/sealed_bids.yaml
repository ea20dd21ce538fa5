# Everyone hides a bid in a fist, and all open together. Source: made up for this toolkit.
description: Each round ends with secret bids for a prize from the pot.
players: 6
define:
  sealed_bids:
    says: >
      After each round with {prize} or more in the pot, those with tokens bid up to 2 of them in
      secret. Every bid is paid to the pot, and one that beats all the others takes {prize} from it.
    options: {prize: 3}
    when: round_end
    if: pot >= prize
    do:
      - each: holders
        secretly: yes
        do: set each.bid to each.choose("bid", 0..min(each.tokens - 1, 2), 2)
      - each: holders where bid > 0
        do: move each.bid from each to pot
      - if: count(holders where bid == most(holders, bid)) == 1
        each: holders where bid > 0 and bid == most(holders, bid)
        do: move prize from pot to each
      - each: holders
        do: set each.bid to 0
