"""Searching for the game that meets a brief."""
