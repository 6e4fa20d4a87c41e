"""The newest state: loading it, bringing it up to now, swapping it, and one view of it."""
