"""Kosmos on screen."""
