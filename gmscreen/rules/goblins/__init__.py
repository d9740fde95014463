"""Les 13 Reliques. R1, R2… name the rulings listed in docs/rules-goblins.md."""
