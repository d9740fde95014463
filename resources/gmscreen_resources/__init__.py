"""Game tables, demo campaigns, translations and icons. Internal."""

from pathlib import Path

FOLDER = Path(__file__).parent
