# Most dots starts, and ties roll again. Source: Bicycle's rules.
# Every seat is as likely to start, so `first: random` gives the same odds and solves faster.
description: Everyone rolls to see who starts.
players: 6
rules:
  - roll_off
