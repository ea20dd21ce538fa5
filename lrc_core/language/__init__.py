"""House rules and strategies that a ruleset defines, made into plugins on the public API alone."""
