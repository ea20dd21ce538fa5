"""What the workers do. Only they read a visitor's ruleset, and each job yields plain data."""
