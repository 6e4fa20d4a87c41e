"""What has ended: past hands, past games, seasons, and what the coach makes of them."""
