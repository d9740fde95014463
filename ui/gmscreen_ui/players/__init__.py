"""The display turned toward the players."""
