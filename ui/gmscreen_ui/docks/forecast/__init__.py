"""How a fight will go."""
