"""What every game shares: characters, fights, effects, the log, and the one path that changes them."""
