"""The instructions, and the compiled code that follows them."""
