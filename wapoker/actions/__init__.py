"""What a request can do: make a table, get into one, and play."""
