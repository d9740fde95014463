"""The scene that the GM is looking at: to read and play, or to write."""
