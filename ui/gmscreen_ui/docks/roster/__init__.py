"""The party and the NPCs."""
