"""The game: pure functions over frozen values, with no I/O, clock or randomness."""
