"""The wapoker server and its commands: all that has an effect."""
