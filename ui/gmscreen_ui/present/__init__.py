"""What a game hands to the window, and how it is worded. No Qt here."""
