"""What a rule's code could do that a recording would miss."""
