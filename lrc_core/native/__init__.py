"""Learns what a turn does from the real hooks, and replays it in numba."""
