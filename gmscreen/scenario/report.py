"""What was found in a scene, as plain data for scripts and for the preview."""

from typing import Any

from gmscreen.campaign.model import Scene
from gmscreen.scenario import cast, markdown, passages
from gmscreen.scenario.links import Check, Damage
from gmscreen.scenario.passages import Prose, RandomTable
from gmscreen.scenario.recognition import Recogniser


def as_data(scene: Scene, recogniser: Recogniser) -> dict[str, Any]:
    campaign = recogniser.campaign
    found = passages.read(markdown.read(scene.text), recogniser, scene.title)
    lives = [live for passage in found for live in passages.lives(passage)]
    targets = [link.target for live in lives for link in live.links]
    return {
        "title": scene.title,
        "rolls": [
            {"scores": list(t.scores), "modifier": t.modifier} for t in targets if isinstance(t, Check)
        ],
        "damage": [{"dice": t.dice, "armour": t.armour} for t in targets if isinstance(t, Damage)],
        "cast": [
            {"name": campaign.characters[each.character].name, "count": each.count}
            for each in cast.of(lives, campaign)
        ],
        "tables": sum(isinstance(passage, RandomTable) for passage in found),
        "read_aloud": sum(isinstance(passage, Prose) and passage.aloud for passage in found),
    }
