"""The `lrc` command: it reads arguments, calls an analysis and prints a report."""
