"""The handouts that come with a document: its pictures, and the texts that its author labelled."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Handout, Picture
from gmscreen.documents.blocks import Block, Illustration, Paragraph
from gmscreen.notation import for_players, handout_labels, links
from gmscreen.play import handouts, scenes, showcase
from gmscreen.scenario.roles import Excerpt


class NewHandouts:
    """Gathers them, and puts them all at once. What the library holds already is not made again."""

    def __init__(self, draft: Draft, pictures: Mapping[str, bytes]) -> None:
        self._draft, self._pictures = draft, pictures
        library = draft.campaign.handouts.values()
        self._ids = {_content(each): each.id for each in library}
        self._position = max((each.position for each in library), default=0)
        self._made: list[Handout | Picture] = []
        self._addresses: dict[str, str] = {}  # by the number in their label

    def picture(self, address: str, title: str) -> str:
        """Returns the address of its handout."""
        data = self._pictures[address]
        self._made.append(picture := Picture(showcase.picture_id(data), data))
        return self._add(title, Handout("", "", picture=picture.id))

    def text(self, scene_id: str, excerpt: Excerpt, released: Sequence[str]) -> None:
        """One that is all in the shape of an aside has no text, until the GM puts some back at its first look."""
        text = for_players.of(excerpt.runs, released).text
        self._add(excerpt.handout, Handout("", "", text, scene=scene_id, label=excerpt.handout))

    def _add(self, label: str, handout: Handout) -> str:
        if _content(handout) not in self._ids:
            self._position += 1
            title = handouts.title_for(handout_labels.name(label), handout.text)
            self._made.append(made := replace(handout, id=new_id(), title=title, position=self._position))
            self._ids[_content(handout)] = made.id
        address = links.address("handout", self._ids[_content(handout)])
        if number := handout_labels.number(label):
            self._addresses.setdefault(number, address)
        return address

    def linked(self, block: Block, title: str) -> Block:
        """Returns the block pointing to the handouts. `title` names a picture that has no caption."""
        if isinstance(block, Illustration) and block.address in self._pictures:
            return replace(
                block, address=self.picture(block.address, block.caption or scenes.unnumbered(title))
            )
        if isinstance(block, Paragraph) and self._addresses and not any(run.address for run in block.runs):
            return replace(block, runs=handout_labels.linked(block.runs, self._addresses))
        return block

    def put(self) -> None:
        self._draft.put(*self._made)


def _content(handout: Handout) -> tuple[str, str | None]:
    return handout.text or handout.label, handout.picture
