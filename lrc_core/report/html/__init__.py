"""Reports as a page with charts."""
