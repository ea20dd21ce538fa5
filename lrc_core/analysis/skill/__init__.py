"""Whether choices matter, and how to play them."""
