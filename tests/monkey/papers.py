"""What the player has to import, and the words that it types."""

import itertools
import shutil
from pathlib import Path

from PySide6.QtGui import QImage

from gmscreen_resources import FOLDER
from saved_files import released

TESTS = Path(__file__).parents[1]
SCENARIOS = {
    "goblins": ("le-moulin.md", "le-moulin.docx", "with-a-picture.docx"),
    "kosmos": ("the-ferry.md", "the-ferry.odt", "with-a-picture.docx"),
}
BLOCKS = {"goblins": ("goblins.txt",), "kosmos": ("fr-npc.md", "fr-creature.md", "fr-cast-table.md")}
SCORES = {
    "goblins": "FOR 2, AGL 3, CON 2, ESP 1, PER 4, CHA 1",
    "kosmos": "Strength 1, Agility 0, Mind 1, Appeal 0\nInitiative 0, Melee 1, Ranged 0, Defence 0",
}
NAMES = ("Zoé", "Bob", "Nifle", "Rat 2", "Ioné")
WORDS = (*NAMES, "gu", "a", "0", "-2", "12", "99999", "1d6", "2D6+3", "<b>&%s{x}", " ", "# ", "> ", "PER -1")
DICE = ("2d6", "1d6+1", "10d100", "d20")


class Papers:
    """Copies in a scratch folder, which is all that a file dialog is ever pointed at."""

    def __init__(self, folder):
        self._folder, self._endings = folder, itertools.product("aeiou", "bdklm", repeat=3)

    def _copies(self, game, *sources):
        (folder := self._folder / game).mkdir(parents=True, exist_ok=True)
        return [Path(shutil.copy(source, folder)) for source in sources]

    def scenarios(self, game, language):
        """The first has rolls, a table and fights."""
        samples = (TESTS / "scenario" / "samples" / name for name in SCENARIOS[game])
        return self._copies(game, FOLDER / game / f"scenario.{language}.md", *samples)

    def stat_blocks(self, game):
        """One names someone new each time, since known characters are skipped."""
        samples = self._copies(
            game, *(TESTS / "exchange/samples/stat-blocks" / name for name in BLOCKS[game])
        )
        stranger = self._folder / game / "stranger.txt"
        stranger.write_text(f"Stranger{''.join(next(self._endings))}\n{SCORES[game]}", encoding="utf-8")
        return [*samples, stranger]

    def everything(self, game, language):
        rosters = (TESTS / "storage/formats/1" / f"{game}{end}" for end in (".csv", ".xlsx", ".json"))
        files = [*self.scenarios(game, language), *self.stat_blocks(game), *self._copies(game, *rosters)]
        picture, campaign = self._folder / game / "map.png", self._folder / game / "old.gmscreen"
        if not picture.exists():
            image = QImage(60, 40, QImage.Format.Format_RGB32)
            image.fill("teal")
            image.save(str(picture))
            campaign.write_bytes(released(game))
        return [*files, picture, campaign]

    def to_write(self, name):
        (folder := self._folder / "written").mkdir(parents=True, exist_ok=True)
        return folder / name
