"""A guess from a talent's name, which the GM sees and can correct. The game lists no talents."""

import re

from gmscreen.text import fold

_MARTIAL = re.compile(
    r"\b(escrim|bagarr|combat|melee|epee|dague|poignard|hache|couteau|duel|lutte|pugilat|armes?\b"
    r"|fencing|brawl|fight|sword|dagger|axe|knife|wrestl|weapon)"
)


def sounds_martial(name: str) -> bool:
    return bool(_MARTIAL.search(fold(name)))
