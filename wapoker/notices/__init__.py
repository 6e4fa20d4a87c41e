"""Telling a player of their turn while they have no page open."""
