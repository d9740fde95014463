"""When an update changes how many foes a scene has, its encounter follows, unless the GM chose another number."""

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.games import recogniser_of
from gmscreen.play import roster
from gmscreen.scenario import cast, forecasting, passages


def follow(draft: Draft, before: Campaign, scene_id: str) -> None:
    scene = draft.campaign.scenes[scene_id]
    encounter = draft.campaign.encounters.get(scene.encounter or "")
    if encounter is None or scene.fought:
        return
    was, now = _as_written(before, before.scenes[scene_id]), _as_written(draft.campaign, scene)

    def recounted(member: Member) -> Member:
        old, new = was.get(member.character), now.get(member.character)
        is_unedited = old is not None and (old.dice or old.count) == (member.dice or member.count)
        return replace(member, count=new.count, dice=new.dice) if new and is_unedited else member

    if (members := tuple(map(recounted, encounter.members))) != encounter.members:
        roster.save_encounter(draft, replace(encounter, members=members))


def _as_written(campaign: Campaign, scene: Scene) -> dict[str, Member]:
    """By character, those whom the text counts."""
    recogniser = recogniser_of(campaign)
    texts = forecasting.in_play(scene, passages.of(scene, recogniser), {})
    counted = (each for each in cast.of(scene, texts, recogniser) if each.count is not None)
    return {each.character: cast.member(campaign, each) for each in counted}
