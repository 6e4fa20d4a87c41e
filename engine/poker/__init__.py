"""One hand of poker: cards, ranking, stakes, betting and pots. It knows nothing of people."""
