"""Text to typed values, each with its place in the file."""
