"""`lrc web`: a local page on which to change a variant and look."""
