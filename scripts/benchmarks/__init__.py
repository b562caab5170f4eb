"""One module for each row of scripts/bench.py."""
