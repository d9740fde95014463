"""Dice notation, sources of dice and exact distributions."""
