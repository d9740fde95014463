"""The window of GM Screen. Everything here is internal."""
