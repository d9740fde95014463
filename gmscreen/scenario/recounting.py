"""When an update changes a scene's foes, its encounter follows, except in what the GM chose otherwise."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.games import recogniser_of
from gmscreen.play import roster
from gmscreen.scenario import cast, forecasting, passages
from gmscreen.scenario.cast import Listed


def newcomers(before: Campaign, scene: Scene, now: Sequence[Listed]) -> list[Listed]:
    """Those of `now` whom the scene did not name before. They are ticked if they are proposed for its fight."""
    was = _as_written(before, scene).keys()
    fighting = {each.character for each in before.encounters[scene.encounter or ""].members}
    # A new stat block may be a friend's, unless it takes the place of a foe's.
    has_a_gap = bool(fighting & (was - {each.character for each in now}))
    return [
        replace(each, is_ticked=each.is_ticked and bool(each.count or has_a_gap))
        for each in now
        if each.character not in was and each.character not in fighting
    ]


def follow(draft: Draft, before: Campaign, old: Scene, joining: Sequence[Member] | None) -> None:
    """`joining` is the GM's choice among the `newcomers`, or None to take those proposed."""
    encounter = before.encounters[old.encounter or ""]
    was, now = _as_written(before, old), _as_written(draft.campaign, draft.campaign.scenes[old.id])
    if joining is None:
        proposed = (each for each in newcomers(before, old, list(now.values())) if each.is_ticked)
        joining = [cast.member(draft.campaign, each) for each in proposed]

    def recounted(member: Member) -> Member:
        earlier, later = was.get(member.character), now.get(member.character)
        if earlier is None or later is None or earlier.count is None or later.count is None:
            return member
        written, rewritten = cast.member(before, earlier), cast.member(draft.campaign, later)
        is_unedited = (written.dice or written.count) == (member.dice or member.count)
        return replace(member, count=rewritten.count, dice=rewritten.dice) if is_unedited else member

    gone = was.keys() - now.keys()
    staying = (recounted(each) for each in encounter.members if each.character not in gone)
    if (members := (*staying, *joining)) != encounter.members:
        roster.save_encounter(draft, replace(draft.campaign.encounters[encounter.id], members=members))


def _as_written(campaign: Campaign, scene: Scene) -> dict[str, Listed]:
    """By character, those whom the text names."""
    recogniser = recogniser_of(campaign)
    texts = forecasting.in_play(scene, passages.of(scene, recogniser), {})
    return {each.character: each for each in cast.of(scene, texts, recogniser)}
