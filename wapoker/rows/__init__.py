"""How a table and a club are stored, and the readers of older formats."""
