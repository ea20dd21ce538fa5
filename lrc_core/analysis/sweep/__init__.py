"""Playing every variant of a grid."""
