"""Following what each kind of document declares in `refers_to`."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import fields, replace

from gmscreen.campaign.model import Document, Key, Picture
from gmscreen.campaign.state import Campaign


def of(document: Document) -> set[Key]:
    paths = document.refers_to.items()
    return {(table, found) for path, table in paths for found in _ids(document, path.split("."))}


def _ids(value: Any, path: Sequence[str]) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            yield from _ids(item, path)
    elif path:
        yield from _ids(getattr(value, path[0], None), path[1:])  # a member of a union may lack the field
    elif value is not None:
        yield value


def able_to_refer(campaign: Campaign, tables: Collection[str]) -> Iterator[Document]:
    """The documents of every kind that can refer to one of these tables."""
    for name, kind in campaign.game.document_types.items():
        if any(table in tables for table in kind.refers_to.values()):
            yield from campaign.tables.get(name, {}).values()


def dangling(campaign: Campaign, changed: Collection[Key] | None = None) -> set[Key]:
    """What is referred to and does not exist. Given the documents that changed, looks only around those."""
    if changed is None:
        suspects = [document for _key, document in campaign.documents()]
    else:
        suspects = [document for key in changed if (document := campaign.get(key))]
        suspects += able_to_refer(campaign, {key[0] for key in changed if campaign.get(key) is None})
    return {key for document in suspects for key in of(document) if campaign.get(key) is None}


def unused_pictures(campaign: Campaign) -> list[Picture]:
    used = {key for document in able_to_refer(campaign, [Picture.table]) for key in of(document)}
    return [picture for picture in campaign.pictures.values() if (Picture.table, picture.id) not in used]


def without(document: Document, gone: Collection[Key]) -> Document | None:
    """The document once others are deleted. A field that is None by default is emptied and a tuple loses
    the item. Anything else goes with what it refers to, up to the document itself.
    """
    left: Document | None = document
    for path, table in document.refers_to.items():
        left = _pruned(left, path.split("."), table, gone)
    return left


def _pruned(value: Any, path: Sequence[str], table: str, gone: Collection[Key]) -> Any:
    if not any((table, found) in gone for found in _ids(value, path)):
        return value
    if isinstance(value, tuple):
        items = (_pruned(item, path, table, gone) for item in value)
        return tuple(item for item in items if item is not None)
    if not path:
        return None
    inner = _pruned(getattr(value, path[0]), path[1:], table, gone)
    optional = any(field.name == path[0] and field.default is None for field in fields(value))
    return replace(value, **{path[0]: inner}) if inner is not None or optional else None
