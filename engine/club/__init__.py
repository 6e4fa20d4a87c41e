"""A club: its members and their roles, its door, its games and its seasons."""
