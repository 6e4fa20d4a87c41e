"""Keys, and the tokens that they seal."""
