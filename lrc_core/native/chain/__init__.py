"""The Markov chain of a ruleset: explored with the tree, then solved."""
