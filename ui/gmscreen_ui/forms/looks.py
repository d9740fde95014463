"""The room that each kind of field asks for, and what it draws there."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmscreen.i18n import _
from gmscreen.values import Value
from gmscreen_ui import theme
from gmscreen_ui.display import Badge, Gauge
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.faces import DiceFace, LineFace, NotesFace
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, paint, typeset
from gmscreen_ui.widgets.button_face import ButtonFace
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.stamps import stamp
from gmscreen_ui.widgets.typeset import Span
from gmscreen_ui.widgets.wrapping import Box, Extent, wrap

HEIGHT = 30
SHORT_LABEL = 3
_STEPPER, _TILE_LABEL, _TILE_FIGURE = 19, 19, 26


class Drawn(Value, frozen=True):
    marks: Sequence[Mark] = ()
    controls: Sequence[Mark] = ()  # an editor puts a widget in the place of each
    ground: str = ""  # what is under the controls, if it is not the card


class Look(Value, frozen=True):
    extent: Extent
    draw: Callable[[Box], Drawn]
    spoken: str = ""  # what a screen reader is told of the marks


def of(field: fields.Part) -> Look:
    return (_BY_LOOK.get(getattr(field, "look", "")) or _BY_KIND[type(field)])(field)


def _control(face: ButtonFace | DiceFace) -> Look:
    return Look(Extent(*face.size()), lambda box: Drawn(controls=[(box, face)]))


def _toggle(field: fields.Toggle) -> Look:
    face = ButtonFace(
        field.label,
        "chip",
        key=field.hotkey,
        hint=field.hint,
        tone=field.tone,
        enabled=field.enabled,
        checkable=True,
        checked=field.on,
    )
    return _control(face)


def _press(field: fields.Press) -> Look:
    return _control(
        ButtonFace(
            field.label, field.look, field.icon, field.key_cap, field.hint, field.tone, enabled=field.enabled
        )
    )


def _throw(field: fields.Throw) -> Look:
    return _control(DiceFace(field.count, field.sides, field.faces))


def _choice(field: fields.Choice) -> Look:
    menu, listed, gap = field.look == "menu", field.look == "list", px(6)
    faces = [
        ButtonFace(
            option.label,
            key=field.hotkey if chosen else "",
            hint=field.label,
            opens_menu=menu,
            checkable=not menu,
            checked=chosen and not menu,
        )
        for option in field.options
        if (chosen := option.value == field.value) or not menu
    ]
    extents = [Extent(*face.size(), whole_line=listed) for face in faces]

    def draw(box: Box) -> Drawn:
        places, _height = wrap(extents, box[2], gap, box[0], box[1])
        return Drawn(
            controls=[
                ((left, top, min(wide, extent.width), high), face)
                for face, extent, (left, top, wide, high) in zip(faces, extents, places, strict=True)
            ]
        )

    width = sum(extent.width + gap for extent in extents) - gap
    return Look(Extent(width, lambda wide: wrap(extents, wide, gap)[1], whole_line=listed), draw)


def _caption_width(label: str) -> int:
    """With the gap that follows it."""
    return paint.width_of(label, theme.font("small")) + px(6) if label else 0


def _caption(label: str, box: Box, kept: int) -> tuple[list[Mark], Box]:
    """A label at the left of the box, and what remains: `kept` at least."""
    left, top, width, height = box
    wide = max(0, min(_caption_width(label), width - kept))
    marks = [canvas.words((left, top, wide, height), (label, "small", "muted"))] if label else []
    return marks, (left + wide, top, width - wide, height)


def _captioned_line(label: str, face: LineFace, width: int) -> Look:
    def draw(box: Box) -> Drawn:
        marks, rest = _caption(label, box, px(60))
        return Drawn(marks, [(rest, face)])

    return Look(Extent(_caption_width(label) + px(width), px(HEIGHT), stretches=True), draw)


def _line(field: fields.Entry) -> Look:
    return _captioned_line(field.label, LineFace(field.text, field.placeholder), 150)


def _pick(field: fields.Pick) -> Look:
    return _captioned_line(field.label, LineFace(field.text, _("Search")), 130)


def _number(field: fields.Entry) -> Look:
    side = px(_STEPPER) if field.bounds else 0
    wanted = px(52 if field.placeholder else 42) + 2 * side

    def draw(box: Box) -> Drawn:
        marks, (left, top, width, height) = _caption(field.label, box, wanted)
        face = LineFace(field.text, field.placeholder, "number")
        controls: list[Mark] = [((left + side, top, width - 2 * side, height), face)]
        for x, icon, hint in ((left, "minus", _("Less")), (left + width - side, "plus", _("More"))):
            if side:
                controls.append(
                    ((x, top, side, height), ButtonFace("", "flat", icon, "", hint, padding=px(2)))
                )
        return Drawn(marks, controls)

    return Look(Extent(_caption_width(field.label) + wanted, px(HEIGHT)), draw)


def _tile(field: fields.Entry) -> Look:
    """A score on a sheet, between its name and its caption."""
    bare = px(_TILE_LABEL + _TILE_FIGURE + 4)

    def captioned(width: int) -> int:
        return bare + typeset.block((field.caption, "small", "muted"), width=width, centred=True).height

    def draw(box: Box) -> Drawn:
        left, top, width, _height = box
        lines = ((field.label, px(4)), (field.caption, px(_TILE_LABEL + _TILE_FIGURE)))
        words = (
            canvas.words((left, top + y, width, 0), (text, "small", "muted"), centred=True)
            for text, y in lines
            if text
        )
        line = (left + px(4), top + px(_TILE_LABEL), width - 2 * px(4), px(_TILE_FIGURE))
        return Drawn(
            [(box, canvas.Ground("card")), *words], [(line, LineFace(field.text, "", "tile"))], "card"
        )

    width = px(44 if len(field.label) <= SHORT_LABEL else 68)
    extent = Extent(width, captioned if field.caption else bare, stretches=True, whole_height=True)
    return Look(extent, draw, field.caption)


def _notes(field: fields.Entry) -> Look:
    face = NotesFace(field.text, field.placeholder or field.label)
    return Look(Extent(0, px(84), whole_line=True), lambda box: Drawn(controls=[(box, face)]))


def _chart(_field: fields.Chart) -> Look:
    return Look(Extent(0, px(120), whole_line=True), lambda _box: Drawn())


def _figures_width(gauge: Gauge) -> int:
    return paint.width_of(gauge.text, theme.font("small")) + px(8)


class _Meter(Value, frozen=True):
    label: str
    left: int
    gauge: Gauge

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        stamp(painter, rect, self, self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        left, gauge = self.left, self.gauge
        paint.text(painter, QRectF(0, 0, left - px(6), rect.height()), self.label, theme.font(), "plain")
        room = round(rect.width()) - left
        wide = max(px(54), min(px(170), round(room * 0.42), room - _figures_width(gauge)))
        paint.gauge(painter, QRectF(left, rect.height() // 2 - px(4), wide, px(8)), gauge)
        paint.text(
            painter, rect.adjusted(left + wide + px(8), 0, 0, 0), gauge.text, theme.font("small"), "plain"
        )


def _meter(field: fields.Meter) -> Look:
    longest = paint.width_of(field.longest_label, theme.font()) + px(10)
    left = max(px(70), min(longest, px(116))) if field.label else 0
    wanted = px(120) if field.fills_line else max(px(250), left + px(100) + _figures_width(field.gauge))
    return Look(
        Extent(wanted, px(20), True, bool(field.label) and not field.fills_line),
        lambda box: Drawn([(box, _Meter(field.label, left, field.gauge))]),
        f"{field.label} {field.gauge.text}",
    )


class _Badge(Value, frozen=True):
    badge: Badge

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        paint.badge(painter, rect, self.badge)


def _badge(field: fields.Note) -> Look:
    badge = Badge(field.label, field.tone)
    return Look(
        Extent(paint.badge_width(badge), px(20)), lambda box: Drawn([(box, _Badge(badge))]), field.label
    )


def _note(field: fields.Note) -> Look:
    assert field.look != "badge"
    span: Span = (field.label, field.look, field.tone)
    # Bold text heads the fields that follow it on its line; the rest stands alone.
    alone = field.look in ("small", "body")
    width = 0 if alone else paint.width_of(field.label, theme.font(field.look)) + 2
    return Look(
        Extent(width, lambda wide: typeset.block(span, width=wide).height, True, alone),
        lambda box: Drawn([canvas.words(box, span)]),
        field.label,
    )


def _figure(field: fields.Figure) -> Look:
    spans: tuple[Span, ...] = ((field.text, "huge", field.tone), (field.label, "small", "plain"))

    def heights(width: int) -> list[int]:
        return [typeset.block(span, width=width).height for span in spans]

    def draw(box: Box) -> Drawn:
        left, top, width, _height = box
        tops = (top, top + heights(width)[0])
        return Drawn([canvas.words((left, y, width, 0), span) for y, span in zip(tops, spans, strict=True)])

    width = max(paint.width_of(text, theme.font(role)) for text, role, _ink in spans) + 2
    return Look(
        Extent(width, lambda wide: sum(heights(wide)), stretches=True), draw, f"{field.text}\n{field.label}"
    )


_BY_KIND: dict[type, Callable[[Any], Look]] = {
    fields.Choice: _choice,
    fields.Pick: _pick,
    fields.Toggle: _toggle,
    fields.Press: _press,
    fields.Entry: _line,
    fields.Meter: _meter,
    fields.Note: _note,
    fields.Chart: _chart,
    fields.Figure: _figure,
    fields.Throw: _throw,
}
_BY_LOOK: dict[str, Callable[[Any], Look]] = {
    "number": _number,
    "tile": _tile,
    "notes": _notes,
    "badge": _badge,
}
