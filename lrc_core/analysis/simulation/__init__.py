"""Many games, on any engine and any number of cores."""
