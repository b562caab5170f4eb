"""Records, secrets and settings on disk."""
