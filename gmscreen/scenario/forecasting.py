"""The fights and composure rolls of a scenario, for the forecast."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from gmscreen.campaign.model import Scene
from gmscreen.campaign.state import Campaign
from gmscreen.forecast.setup import Challenge
from gmscreen.notation.links import WrittenRoll
from gmscreen.notation.recognition import LinkedText, Recogniser
from gmscreen.play import scenes
from gmscreen.scenario import cast, passages
from gmscreen.scenario.passages import Passage, RandomTable

# A table to roll on: its scene's id and text, and its place among the passages. An edit forgets what was rolled.
TableKey = tuple[str, str, int]
Totals = Mapping[TableKey, int]
_NONE_ROLLED: Totals = MappingProxyType({})


def table_key(scene: Scene, place: int) -> TableKey:
    return scene.id, scene.text, place


def of_scene(scene: Scene, recogniser: Recogniser, totals: Totals = _NONE_ROLLED) -> Challenge:
    """Its encounter or, while the GM has not decided, the one that is proposed."""
    campaign, texts = recogniser.campaign, in_play(scene, passages.of(scene, recogniser), totals)
    members = () if scene.encounter else cast.proposed(campaign, scene, cast.of(scene, texts, recogniser))
    return Challenge(cast.encounter(campaign, scene, members), frights_ahead(campaign, scene, texts))


def of_scenario(
    scene_id: str, recogniser: Recogniser, totals: Totals = _NONE_ROLLED
) -> tuple[list[Challenge], list[str]]:
    """Returns what is still to be played, or all of it once nothing is, and the titles of the scenes still undecided.

    Only encounters count.
    """
    campaign = recogniser.campaign
    ahead: list[Challenge] = []
    behind: list[Challenge] = []
    undecided = []
    for scene in scenes.branch(campaign, scenes.scenario_of(campaign, scene_id).id):
        encounter, frights = of_scene(scene, recogniser, totals)
        if encounter.members and not scene.encounter:
            undecided += [scene.title] * (not scene.played)
            encounter = replace(encounter, members=())
        if encounter.members or frights:
            (behind if scene.played else ahead).append(Challenge(encounter, frights))
    return ahead or behind, undecided


def in_play(scene: Scene, read: Sequence[Passage], totals: Totals) -> list[LinkedText]:
    """Returns the scene's texts. Of a table to roll on, only the row that came up counts."""
    texts: list[LinkedText] = []
    for place, passage in enumerate(read):
        if not isinstance(passage, RandomTable):
            texts += passages.linked_texts(passage)
        elif (total := totals.get(table_key(scene, place))) is not None:
            row = passage.place_of(total)
            texts += [] if row is None else passage.outcomes[row].cells
    return texts


def frights_ahead(campaign: Campaign, scene: Scene, texts: Iterable[LinkedText]) -> tuple[int, ...]:
    """Returns the modifier of each composure roll, less those that the party has made if it is there."""
    checks = (
        link.target for linked in texts for link in linked.links if isinstance(link.target, WrittenRoll)
    )
    ahead = [check.modifier for check in checks if check.kind == "composure"]
    for made in scene.frights if campaign.overview.scene == scene.id else ():
        if ahead:  # one that the GM made harder or easier stands for the next in the text
            ahead.remove(made if made in ahead else ahead[0])
    return tuple(ahead)
