"""Bounds far above real use. docs/campaign-file.md lists them."""

NAME_LENGTH = 80
NOTES_LENGTH = 20_000
SHOWN_TEXT_LENGTH = 1_000
COMBATANTS = 200
NUMBER = 9_999
DICE = 100
SIDES = 1_000
FILE_MEGABYTES = 200
