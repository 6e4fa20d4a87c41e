"""A table as one machine: who sits where, what each may do, and what follows from it."""
