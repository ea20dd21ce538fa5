"""Plays, simulates, solves, compares and sweeps rulesets into plain result objects."""
