"""Kosmos, on Barbarians of Lemuria. docs/rules-kosmos.md says which rules come from where."""
