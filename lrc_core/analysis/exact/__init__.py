"""Exact odds and best play, from a ruleset's Markov chain."""
