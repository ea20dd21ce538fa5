# Names here, such as good, total and draw, are ones that later releases also have a use for.
description: The club's game, with two rules and two ways to play.
players: 3
faces: [L, R, C, W, dot, dot]
rules: [wild]
strategies: thrifty
strategies.1: good
by_players:
  3: {tokens: 2}
  4..5: {tokens: 3, pot: 1}
  6..: {tokens: 4, first: random}
define:
  insurance:
    options: {total: 2}
    parts:
      - when: turn_start
        if: player.tokens >= total and not player.draw and agrees("insure", no)
        do:
          - move 1 from player to pot
          - set player.draw to yes
      - when: token_zero
        if: player.draw
        do:
          - move total from pot to player
          - set player.draw to no
          - count claims for player
  choose:
    when: roll_resolved
    if: roll.L >= 2
    each: holders where member != player
    do: move 1 from each to each.left
  good:
    answers: steal from
    with: poorest(choices)
  thrifty:
    answers: insure
    with: pot >= 2
