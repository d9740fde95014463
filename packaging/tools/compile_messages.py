"""Compiles each .po catalogue into the .mo file that the app reads."""

from pathlib import Path

import polib

LOCALE = Path(__file__).resolve().parents[2] / "resources" / "gmscreen_resources" / "locale"


def main() -> None:
    for source in LOCALE.glob("*.po"):
        polib.pofile(source).save_as_mofile(str(source.with_suffix(".mo")))


if __name__ == "__main__":
    main()
