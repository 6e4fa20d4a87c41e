"""Measuring the computer players: matches, and the opponents for them. No table seats these."""
