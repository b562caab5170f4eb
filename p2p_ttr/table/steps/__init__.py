"""The protocol: which messages each step needs, and what they do to the piles."""
