"""Small programs behind the verbs of dev.py."""
