"""Building a demo campaign from its file in resources."""

import tomllib
from collections.abc import Callable
from typing import Any

from gmscreen.campaign import overview, roster
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, Member, R, S
from gmscreen.campaign.session import Session
from gmscreen.i18n import language
from gmscreen_resources import FOLDER


def load(session: Session[S, R], read_sheet: Callable[[dict[str, Any]], S]) -> dict[str, str]:
    """Fills the roster and the encounters in the current language. Returns their ids by key."""
    data = tomllib.loads((FOLDER / session.campaign.game.key / "demo.toml").read_text(encoding="utf-8"))
    ids: dict[str, str] = {}

    def fill(draft: Draft[S, R]) -> None:
        overview.rename(draft, _local(data["name"]))
        for key, row in data["characters"].items():
            name, kind, notes = _local(row.pop("name")), row.pop("kind"), _local(row.pop("notes", ""))
            tags = _local(row.pop("tags", "")).split(",")
            ids[key] = roster.create(draft, name, kind, read_sheet(row), tags, notes)
        for key, row in data["encounters"].items():
            members = tuple(Member(ids[member], count) for member, count in row["members"].items())
            ids[key] = roster.save_encounter(
                draft, Encounter("", _local(row["name"]), members, _local(row["notes"]))
            )

    session.do(fill)
    return ids


def _local(text: str | dict[str, str]) -> str:
    return text if isinstance(text, str) else text[language()]
