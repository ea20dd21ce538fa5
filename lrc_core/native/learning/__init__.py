"""Records turns on the hooks, and merges them into a tree."""
