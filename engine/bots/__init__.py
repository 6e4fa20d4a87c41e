"""Computer players. Each is a function from what its seat knows, and its own dice, to a move."""
