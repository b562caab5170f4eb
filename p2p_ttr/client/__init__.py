"""What every front end needs, worked out once. It does no I/O."""
