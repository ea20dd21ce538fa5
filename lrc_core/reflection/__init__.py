"""Looks inside Python objects and code, for those who must know what a rule can reach."""
