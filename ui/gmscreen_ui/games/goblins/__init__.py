"""Les 13 Reliques on screen."""
