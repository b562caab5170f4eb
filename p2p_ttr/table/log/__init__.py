"""The shared log: its steps as they are made, read back and audited."""
