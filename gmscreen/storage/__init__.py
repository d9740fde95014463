"""The campaign file and the user's settings."""
