"""The forms that every game shares. No Qt here."""
