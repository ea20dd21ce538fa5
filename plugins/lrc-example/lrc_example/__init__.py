"""Two house rules for lrc-toolkit, packaged as anyone's would be."""
