"""Texas Hold'em as pure functions: no clock, no I/O, no global randomness."""
