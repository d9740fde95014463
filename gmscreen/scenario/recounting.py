"""When an update changes a scene's foes, its encounter follows, except in what the GM chose otherwise."""

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.games import recogniser_of
from gmscreen.play import roster
from gmscreen.scenario import cast, forecasting, passages
from gmscreen.scenario.cast import Listed


def follow(draft: Draft, before: Campaign, scene_id: str) -> None:
    scene = draft.campaign.scenes[scene_id]
    encounter = draft.campaign.encounters.get(scene.encounter or "")
    if encounter is None:
        return
    was, now = _as_written(before, before.scenes[scene_id]), _as_written(draft.campaign, scene)

    def recounted(member: Member) -> Member:
        old, new = was.get(member.character), now.get(member.character)
        if old is None or new is None or old.count is None or new.count is None:
            return member
        written, rewritten = cast.member(before, old), cast.member(draft.campaign, new)
        is_unedited = (written.dice or written.count) == (member.dice or member.count)
        return replace(member, count=rewritten.count, dice=rewritten.dice) if is_unedited else member

    gone = was.keys() - now.keys()
    staying = [recounted(each) for each in encounter.members if each.character not in gone]
    # A new stat block may be a friend's, unless it takes the place of a foe's.
    has_a_gap = len(staying) < len(encounter.members)
    known = {*was, *(each.character for each in staying)}
    newcomers = (each for who, each in now.items() if who not in known and each.is_ticked)
    joining = [cast.member(draft.campaign, each) for each in newcomers if each.count or has_a_gap]
    if (members := (*staying, *joining)) != encounter.members:
        roster.save_encounter(draft, replace(encounter, members=members))


def _as_written(campaign: Campaign, scene: Scene) -> dict[str, Listed]:
    """By character, those whom the text names."""
    recogniser = recogniser_of(campaign)
    texts = forecasting.in_play(scene, passages.of(scene, recogniser), {})
    return {each.character: each for each in cast.of(scene, texts, recogniser)}
