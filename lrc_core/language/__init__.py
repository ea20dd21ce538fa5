"""House rules and strategies that a ruleset defines, made into plugins on the public API alone.

A `Definition` is parsed into phrases, checked into typed terms, and then read back in English
(`wording`) and compiled to closures (`values`, `actions`), which `plugin` hangs on hooks.
"""
