"""The order of play: who acts, with what left."""
