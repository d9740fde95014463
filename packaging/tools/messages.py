"""Brings the French catalogue up to date with the code. New messages get an empty translation."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[2]
CATALOGUE = ROOT / "resources" / "gmscreen_resources" / "locale" / "fr.po"


def messages_in_code() -> Catalog:
    """Read from the syntax tree, because Babel's extractor misses calls inside f-strings before Python 3.12."""
    found = Catalog()
    for path in (*(ROOT / "gmscreen").rglob("*.py"), *(ROOT / "ui").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                texts = [
                    a.value for a in node.args if isinstance(a, ast.Constant) and isinstance(a.value, str)
                ]
                match node.func.id, texts:
                    case "_" | "N_", [message]:
                        found.add(message)
                    case "ngettext" | "Nn_", [singular, plural]:
                        found.add((singular, plural))
                    case "pgettext", [context, message]:
                        found.add(message, context=context)
    return found


def french() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file, locale="fr")


def updated() -> Catalog:
    catalogue = french()
    catalogue.update(messages_in_code(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def save(catalogue: Catalog) -> None:
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)


def main() -> None:
    catalogue = updated()
    save(catalogue)
    print(f"Left to translate: {sum(m.fuzzy or not all(_forms(m.string)) for m in catalogue if m.id)}")


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


if __name__ == "__main__":
    main()
