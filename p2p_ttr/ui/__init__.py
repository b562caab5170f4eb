"""Front ends: the full screen, plain lines, and JSON."""
