"""Whether rules keep their contracts, and whether they get in one another's way."""
