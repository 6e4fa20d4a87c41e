"""One module for each command of `wapoker`, each with `configure(parser)` and `run(args)`."""
