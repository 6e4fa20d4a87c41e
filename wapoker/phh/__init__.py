"""Poker hand histories in the PHH format."""
