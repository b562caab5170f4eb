"""The `expert` level. Start at `search.py`."""
