"""What runs beside a server: the terminal handset, the arena and the check-up."""
