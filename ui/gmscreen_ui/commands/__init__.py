"""Every command that is not a game's own, in a file for each menu."""
