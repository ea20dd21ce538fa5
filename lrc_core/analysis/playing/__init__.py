"""One game, played on the hooks and written down."""
