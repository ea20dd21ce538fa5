"""The one way to name, vary and test a variant, which sweeps and designs share."""
