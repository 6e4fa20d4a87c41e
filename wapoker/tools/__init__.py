"""What runs beside a server: the terminal handset and the arena."""
