"""Judges a person's play and luck, from nothing but what that person was shown."""
