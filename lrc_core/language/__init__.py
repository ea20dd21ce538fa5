"""House rules and strategies that a ruleset defines, made into plugins on the public API alone.

A `Definition` is parsed into phrases, and checked into typed expressions. Those are read back in
English (`wording`), and compiled to closures that `plugin` hangs on hooks. A word's type, its
English and its meaning stand together in `words/`.
"""
