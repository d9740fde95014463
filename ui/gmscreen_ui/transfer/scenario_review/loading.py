"""Reading a scenario for its review, with the answers already given. It runs as a job."""

from contextlib import suppress
from pathlib import Path

from gmscreen.campaign.state import Campaign
from gmscreen.documents import encoding
from gmscreen.errors import Refusal
from gmscreen.progress import Progress, counted
from gmscreen.scenario import answers, proposals, roles
from gmscreen.scenario.answers import Answer
from gmscreen.scenario.parts import Section
from gmscreen.scenario.proposals import Proposal
from gmscreen.scenario.reviewing import Review
from gmscreen.values import Value
from gmscreen_ui.widgets import pictures


class Request(Value, frozen=True):
    """What to read, and all that the GM has said of it. It waits in the campaign's file through a quit or a kill."""

    path: str = ""
    text: str = ""  # of a paste
    html: str = ""
    encoding: str | None = None
    as_new: bool = False
    answers: tuple[Answer, ...] = ()
    digest: str = ""  # of the file that they were given for
    pages: str = ""  # of a PDF; empty for all


class Loaded(Value, frozen=True):
    steps: list[Proposal]  # as it was read, then after each answer
    namesake: str  # the title of the scenario that it could update
    asking: dict[tuple[int, int], bool]  # whether a fight is proposed, by `extent`


def load(request: Request, campaign: Campaign, progress: Progress) -> Loaded | encoding.UnclearEncoding:
    try:
        if request.path:
            read = proposals.read_file(
                Path(request.path), campaign, pictures.for_handout, request.encoding, request.pages, progress
            )
        else:
            read = proposals.read_paste(request.text, request.html, campaign, pictures.for_handout)
    except encoding.UnclearEncoding as question:
        return question
    same = proposals.same_scenario(read, campaign)
    steps = [
        proposals.as_update(read, same.id, campaign)
        if same and not request.as_new
        else proposals.as_new(read, campaign)
    ]
    with suppress(Refusal, LookupError):  # the campaign may have changed on another computer
        for answer in request.answers if request.digest == read.digest else ():
            steps.append(answers.give(steps[-1], answer, campaign))
    review = Review(steps[-1], campaign)
    listed = review.listed()
    asking = {extent(each): is_asking(review, each) for each in counted(listed, len(listed), progress)}
    for style in roles.STYLES:
        review.samples(style)  # the first time is long, and so belongs in the job
    return Loaded(steps, same.title if same else "", asking)


def extent(section: Section) -> tuple[int, int]:
    """It changes when a scene is cut or joined."""
    return section.head.key, len(section.body)


def is_asking(review: Review, section: Section) -> bool:
    return any(each.is_ticked for each in review.cast(section))
