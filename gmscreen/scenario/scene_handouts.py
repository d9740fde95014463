"""Texts of a scene on their way to the players, and the handouts that follow those texts."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Handout, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents import markdown_reader
from gmscreen.documents.blocks import Paragraph, Run, Runs, cut_runs, text_of
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.notation import for_players, handout_labels
from gmscreen.play import handouts, scenes
from gmscreen.scenario import holding, marks, roles
from gmscreen.scenario.roles import Excerpt


def labelled_in(scene: Scene) -> list[Excerpt]:
    assigned = roles.assign(markdown_reader.read(scene.text), scene.title, ())
    return [each for each in assigned if isinstance(each, Excerpt) and each.handout]


def right_under(campaign: Campaign, scene: Scene) -> list[Handout]:
    """Those that have a heading of their own within the scene, and so are not in its text."""
    held = scenes.branch(campaign, scene.id)[1:] if scene.depth else ()
    own = {each.id for each in held if each.depth == scene.depth + 1 and handout_labels.is_label(each.title)}
    return [each for each in campaign.handouts.values() if each.scene in own]


def source_of(campaign: Campaign, handout: Handout) -> Runs:
    """Returns its text with the asides that are held back from it."""
    scene = campaign.scenes.get(handout.scene or "")
    return (scene and _source(scene, scene, handout)[1]) or (Run(handout.text),)


def make(draft: Draft, scene_id: str, runs: Runs, label: str = "") -> str:
    """As part of a larger action. Returns the id of a handout that follows those words of the scene."""
    text = for_players.of(runs, draft.campaign.scenes[scene_id].released).text
    if not text:
        raise Refusal(_("All of this has the shape of an aside, so the players would get nothing."))
    handout_id = handouts.put(draft, handout_labels.name(label), text)
    handout = draft.campaign.handouts[handout_id]
    if handout.scene is None:
        draft.put(replace(handout, scene=scene_id, label=label, words="" if label else text_of(runs)))
    return handout.id


def add(draft: Draft, scene_id: str, runs: Runs) -> str:
    handout_id = make(draft, scene_id, runs)
    draft.tell("handout_saved", name=draft.campaign.handouts[handout_id].title)
    return handout_id


def write(draft: Draft, scene_id: str, text: str) -> None:
    """Gives the scene that text, and its handouts theirs."""
    before = draft.campaign.scenes[scene_id]
    scenes.write(draft, scene_id, text)
    follow(draft, before)


@registered
def release(draft: Draft, scene_id: str, released: Sequence[str]) -> None:
    """Stores which asides of the scene the GM has put back for the players."""
    before = draft.campaign.scenes[scene_id]
    if set(released) != set(before.released):
        draft.put(replace(before, released=tuple(released)))
        draft.tell("scene_edited", name=before.title)
        follow(draft, before)


@registered
def approve(
    draft: Draft, scene_id: str | None, released: Sequence[str], handout_id: str | None, text: str, show: bool
) -> None:
    """The GM has seen that text, or that handout with that text, as the players will."""
    if scene_id:
        release(draft, scene_id, released)
    handout = draft.campaign.handouts[handout_id] if handout_id else None
    if handout:
        draft.put(handout := replace(handout, text=text))
    handouts.approve(draft, text, handout.picture if handout else None)
    if not show:
        draft.tell("approved", name=handout.title if handout else handouts.title_for("", text))
    elif handout:
        handouts.show(draft, handout.id)
    else:
        show_passage(draft, scene_id, text)


@registered
def show_passage(draft: Draft, scene_id: str | None, text: str) -> None:
    """Showing a passage plays its scene, unless the GM has only gone back to it or looked it up."""
    if scene_id and scenes.is_begun_by_use(draft.campaign, draft.campaign.scenes[scene_id]):
        scenes.play(draft, scene_id)
    handouts.show_text(draft, text)


def follow(draft: Draft, before: Scene) -> None:
    """Brings the scene's marks and handouts up to date. A handout whose words have gone keeps its text."""
    marks.follow(draft, before)
    holding.follow(draft, before)
    scene = draft.campaign.scenes[before.id]
    for handout in [each for each in draft.campaign.handouts.values() if each.scene == scene.id]:
        label, runs = _source(before, scene, handout)
        if text := for_players.of(runs, scene.released).text:
            is_named_after_it = handout.title == handouts.title_for(
                handout_labels.name(handout.label), handout.text
            )
            draft.put(
                replace(
                    handout,
                    title=handouts.title_for(handout_labels.name(label), text)
                    if is_named_after_it
                    else handout.title,
                    text=text,
                    label=label,
                    words="" if label else text_of(runs),
                    seen=handout.seen and text == handout.text,
                )
            )


def _source(before: Scene, scene: Scene, handout: Handout) -> tuple[str, Runs]:
    """The handout's label and words in the scene as it is now."""
    if not handout.label:
        return "", _moved(_whole(before), _whole(scene), handout.words)
    old, new = [each.handout for each in labelled_in(before)], labelled_in(scene)
    found = next((each for each in new if each.handout == handout.label), None)
    if found is None and len(old) == len(new) and handout.label in old:  # its label has been retyped
        found = new[old.index(handout.label)]
    return (found.handout, roles.with_notes_in_brackets(found.runs)) if found else ("", ())


def _whole(scene: Scene) -> Runs:
    paragraphs = (each for each in markdown_reader.read(scene.text) if isinstance(each, Paragraph))
    return roles.joined([replace(each, runs=roles.with_notes_in_brackets(each.runs)) for each in paragraphs])


def _moved(old: Runs, new: Runs, words: str) -> Runs:
    """What those words of the old text have become in the new. Whole lines take in what is added to them."""
    old_text, new_text = text_of(old), text_of(new)
    if (start := old_text.find(words)) < 0:
        start = new_text.find(words)
        return cut_runs(new, start, start + len(words)) if start >= 0 else ()
    end = start + len(words)
    pieces = [re.findall(r"\w+|\W", text) for text in (old_text, new_text)]
    was, now = (list(accumulate(map(len, each), initial=0)) for each in pieces)
    spans = [
        (now[j] + max(0, start - was[i]), now[m] - max(0, was[k] - end))
        if kind == "equal"
        else (now[j], now[m])
        for kind, i, k, j, m in SequenceMatcher(None, pieces[0], pieces[1]).get_opcodes()
        if (was[i] < end and was[k] > start) and (kind == "equal" or (start <= was[i] and was[k] <= end))
    ]
    if not spans:
        return ()
    first, last = spans[0][0], spans[-1][1]
    if old_text[start - 1 : start] in ("", "\n") and old_text[end : end + 1] in ("", "\n"):
        first, last = new_text.rfind("\n", 0, first) + 1, (new_text + "\n").find("\n", last)
    return cut_runs(new, first, last)
