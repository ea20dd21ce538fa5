"""What an analysis finds, and how sure it is."""
