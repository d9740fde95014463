"""The weapon or the piece of armour that a belonging's name stands for."""

from msgspec.structs import replace

from gmscreen.campaign.armoury import Piece
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange.game_format import Asides
from gmscreen.exchange.games import format_of
from gmscreen.i18n import shown

_MOST_WORDS = 4  # in a listed name


def read(campaign: Campaign, name: str) -> Piece | None:
    """As a cell of a spreadsheet would be read."""
    game, reader = campaign.game, format_of(campaign.game.key)
    if (key := reader.column_for(name, campaign.rules)) is None:
        return None
    column = next(each for each in reader.fields(campaign.rules) if each.key == key)
    try:
        value = column.read(name, Asides())
    except Refusal:
        return None
    sheet = replace(
        game.new_sheet("npc", campaign.rules), **(value if isinstance(value, dict) else {key: value})
    )
    return next(iter(game.armoury.pieces(sheet)), None)


def is_known(campaign: Campaign, piece: Piece) -> bool:
    """Whether its name alone makes it one. “Potion 1D6” only reads like a weapon."""
    return format_of(campaign.game.key).column_for(shown(piece.name), campaign.rules) is not None


def resembled(campaign: Campaign, name: str) -> Piece | None:
    """The listed piece whose name begins this one: a dented helmet may be a helmet."""
    words = name.split()[:_MOST_WORDS]
    starts = (read(campaign, " ".join(words[:count])) for count in range(len(words), 0, -1))
    return next(filter(None, starts), None)
