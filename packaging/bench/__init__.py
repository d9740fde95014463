"""The benchmark: `dev.py bench`."""
