"""The `hard` level. Start at `decision.py`."""
