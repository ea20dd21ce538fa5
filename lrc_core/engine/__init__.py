"""The minimal core: state, chance, the hooks, the turn, and the classic rules."""
