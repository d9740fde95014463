"""The fights and composure rolls of a scenario, for the forecast."""

from collections.abc import Sequence

from gmscreen.campaign import scenes
from gmscreen.campaign.model import Scene
from gmscreen.forecast.setup import Ordeal
from gmscreen.scenario import cast, foes, passages
from gmscreen.scenario.links import Check, Mention
from gmscreen.scenario.passages import Passage, RandomTable
from gmscreen.scenario.recognition import Recogniser


def cast_of(scene: Scene, recogniser: Recogniser) -> list[Mention]:
    return _read(scene, recogniser)[0]


def of_scene(scene: Scene, recogniser: Recogniser) -> Ordeal:
    named, frights = _read(scene, recogniser)
    return Ordeal(cast.encounter(recogniser.campaign, scene, named), frights)


def of_scenario(scene_id: str, recogniser: Recogniser) -> list[Ordeal]:
    """In the order of the text, those still to be played; all of them once none is."""
    campaign = recogniser.campaign
    ahead: list[Ordeal] = []
    behind: list[Ordeal] = []
    for scene in scenes.branch(campaign, scenes.scenario_of(campaign, scene_id).id):
        named, frights = _read(scene, recogniser)
        encounter = cast.encounter(campaign, scene, named)
        if encounter.members or frights:
            (behind if scene.played else ahead).append(Ordeal(encounter, frights))
    return ahead or behind


def frights_in(read: Sequence[Passage]) -> tuple[int, ...]:
    """The modifier of each composure roll. One in a table to roll on may never come up."""
    sure = (live for each in read if not isinstance(each, RandomTable) for live in passages.lives(each))
    checks = (link.target for live in sure for link in live.links if isinstance(link.target, Check))
    return tuple(check.modifier for check in checks if check.kind == "composure")


def _read(scene: Scene, recogniser: Recogniser) -> tuple[list[Mention], tuple[int, ...]]:
    read = passages.of(scene, recogniser)
    lives = [live for passage in read for live in passages.lives(passage)]
    return foes.of(scene, lives, recogniser), frights_in(read)
