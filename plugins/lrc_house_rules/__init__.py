"""The house rules that ship with lrc-toolkit, found by entry point like anyone else's."""
