"""The little of CSS that word processors and browsers put on a clipboard."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.documents import inks
from gmscreen.documents.blocks import Run

Css = dict[str, str]
_SIDES = ("left", "right", "top", "bottom")
_LINE = re.compile(r"\b(?:solid|double|dotted|dashed|groove|ridge|inset|outset)\b")
_NO_WIDTH = re.compile(r"(?:^|\s)0(?:\.0*)?[a-z]*(?:\s|$)")
_NO_COLOUR = re.compile(r"|white|window|transparent|none|auto|initial|inherit|unset|#?f{3}|#?f{6}|rgba?\(255,255,255.*|rgba\(.*,0\).*")  # fmt: skip


def declarations(text: str) -> Css:
    pairs = (each.partition(":") for each in text.lower().split(";"))
    return {
        name.strip(): " ".join(value.replace("!important", "").split())
        for name, _colon, value in pairs
        if value
    }


def rules(sheet: str) -> Iterator[tuple[str, Css]]:
    """Yields each selector of a style sheet, in lower case, with its declarations."""
    for rule in sheet.split("}"):
        selectors, _brace, body = rule.partition("{")
        if "{" not in body:  # what is under @media is for another medium
            declared = declarations(body)
            for selector in selectors.rpartition("*/")[2].replace("<!--", "").lower().split(","):
                yield selector.strip(), declared


def string(value: str) -> str:
    def letter(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)).lower() if escape[1] else ""

    return re.sub(r"\\([0-9a-c][0-9a-f]{3})?", letter, value.strip("\"'"))


def pixels(value: str) -> float:
    found = re.fullmatch(r"(-?[0-9]{1,6}(?:\.[0-9]+)?)(?:px)?", value)
    return float(found[1]) if found else 0.0


def styled(run: Run, css: Css) -> Run:
    if weight := css.get("font-weight", "").replace("inherit", ""):
        run = replace(run, bold=weight in ("bold", "bolder", "600", "700", "800", "900"))
    if slant := css.get("font-style", "").replace("inherit", ""):
        run = replace(run, italic=slant != "normal")
    if "line-through" in css.get("text-decoration", "") + css.get("text-decoration-line", ""):
        run = replace(run, struck=True)
    if css.get("display") == "none" or css.get("visibility") == "hidden" or css.get("mso-hide") == "all":
        run = replace(run, private=run.private or "note")
    if colours := [css[name] for name in ("color", "mso-highlight") if name in css]:
        run = replace(run, ink=" ".join(filter(None, map(inks.of, colours))))
    return run


def box_look(css: Css) -> str:
    """Returns the shade and the borders that set a block apart, if any do. A line above or below is a mere rule."""
    borders = {side: css.get(f"border-{side}", css.get("border", "")) for side in _SIDES}
    drawn = {
        side
        for side, line in borders.items()
        if _LINE.search(line) and not _NO_WIDTH.search(line.partition("rgb")[0])
    }
    shade = css.get("background-color", css.get("background", "")).replace(" ", "")
    # Browsers copy the colour of the page onto what is selected, along with this property.
    if _NO_COLOUR.fullmatch(shade) or "-webkit-text-stroke-width" in css:
        shade = ""
    return shade + " border" * ("left" in drawn or len(drawn) > 1)
