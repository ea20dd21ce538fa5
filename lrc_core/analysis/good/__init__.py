"""Learns `good`: a few tips for each question, written in the rule language."""
