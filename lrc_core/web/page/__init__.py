"""What a visitor sees. It lays out what the jobs send, and works out nothing itself."""
