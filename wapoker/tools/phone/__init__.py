"""A WML handset. It knows nothing of poker."""
