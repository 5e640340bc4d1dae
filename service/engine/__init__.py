"""What every game is built from. Pure: no I/O, no clock and no randomness of its own."""
