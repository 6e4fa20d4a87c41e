"""Pictures of the players: fetched photos, and faces that we draw."""
