"""Works a review out. It is pure, and needs only the engine and the bots."""
