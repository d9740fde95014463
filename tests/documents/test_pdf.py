"""A PDF into blocks: each test draws its own pages."""

import io
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

import pdfs
from gmscreen import limits
from gmscreen.documents import markdown_writer
from gmscreen.documents.blocks import Grid, Illustration, texts_of
from gmscreen.documents.pdf import page_ranges, reader
from gmscreen.errors import Refusal
from manuscripts import SAMPLES
from tools.sample_pdf import HEIGHT, LETTER, document, image, line, lines, prose, shade

BRIDE = SAMPLES / "documents" / "bride.pdf"
MILL = "The mill stands by the river, and its wheel has not turned since the miller went down to the cellar with a lamp and a sack of flour."
WELL = "The well is dry, and whoever leans over it hears a voice that counts the stones of its wall from the bottom to the very top."
ROAD = "The road leads north through the marsh, where the reeds are taller than a rider and nobody has kept the old causeway in repair."


def read(*pages, chosen="", **keys):
    return reader.read(io.BytesIO(document(pages, **keys)), chosen, bytes)


def texts(*pages, **keys):
    return list(texts_of(read(*pages, **keys).blocks))


def test_no_word_of_the_body_is_lost_or_added():
    printed = re.sub(r"(?m)^(KOSMOS ADVENTURES.*|[0-9]\r?\n(?=KOSMOS)|4\Z)", "", pdfs.text_of(BRIDE))
    with BRIDE.open("rb") as file:
        found = " ".join(texts_of(reader.read(file, "", bytes).blocks))
    assert Counter(found.split()) == Counter(printed.split())


@pytest.mark.parametrize("order", ["by column", "backwards", "across", "shuffled", "word by word"])
def test_columns_are_read_in_order_however_they_are_drawn(order):
    left, right = prose(MILL, 40, 100) + prose(WELL, 40, 160), prose(ROAD, 310, 100) + prose(MILL, 310, 160)
    drawn = {"by column": left + right, "backwards": right + left}.get(order)
    drawn = (
        drawn
        or [each for pair in zip(left, [*right, ""], strict=False) for each in pair] + right[len(left) :]
    )
    if order == "word by word":
        drawn = [word for each in drawn for word in words_of(each)]
    if order in ("shuffled", "word by word"):
        random.Random(1).shuffle(drawn)
    wide = prose(WELL, 40, 260, 505)
    assert texts([*wide, *drawn, line("The three places of the valley, from north to south", 40, 70, 14)]) == [
        "The three places of the valley, from north to south", MILL, WELL, ROAD, MILL, WELL,
    ]  # fmt: skip


def words_of(drawn):
    if found := re.search(r"(\S+) (\S+) Tm <(\w+)>", drawn):
        for word in re.finditer(r"\S+", bytes.fromhex(found[3]).decode()):
            yield line(word[0], float(found[1]) + 9 * LETTER * word.start(), HEIGHT - float(found[2]))


def test_three_columns_and_a_short_heading_between_two_sets_of_them():
    top = [
        each for left, text in ((40, MILL), (220, WELL), (400, ROAD)) for each in prose(text, left, 100, 160)
    ]
    below = [
        each for left, text in ((40, ROAD), (220, MILL), (400, WELL)) for each in prose(text, left, 220, 160)
    ]
    assert texts([*top, line("Later", 40, 195, 14), *below]) == [MILL, WELL, ROAD, "Later", ROAD, MILL, WELL]


def test_a_paragraph_runs_on_past_a_box_a_column_and_a_page():
    text = f"{MILL[:-1]}, and {WELL.lower()[:-1]}, while {ROAD.lower()}"
    cut = [bytes.fromhex(re.search(r"<(\w+)>", each)[1]).decode() for each in prose(text, 0, 0)]
    box = [shade(35, 690, 245, 60), *prose(ROAD, 40, 702)]
    first = [*lines(cut[:4], 40, 640), *box, *lines(cut[4:8], 310, 640)]
    assert texts(first, lines(cut[8:], 40, 200)) == [text, ROAD]


def test_a_hyphen_goes_unless_it_belongs_to_the_word():
    cut = [
        "The old man of the har-",
        "bour is well-",
        "known to Jean-",
        "Luc, who has 2d6-",
        "1 well-known dogs.",
    ]
    assert texts(lines(cut, 40, 200)) == [
        "The old man of the harbour is well-known to Jean-Luc, who has 2d6-1 well-known dogs."
    ]


def furnished(number, text):
    turned = "BT /plain 1 Tf 0 9 -9 0 20 300 Tm (Sold to a reader) Tj ET"
    header = line("Chapter one" if number < 3 else "Chapter two", 250, 30)
    background = image(0, 0, 595, HEIGHT, "ffeedd")
    return [background, header, turned, *prose(text, 40, 80), line(f"The valley - {number + 10}", 250, 820)]


@pytest.mark.parametrize(
    ("chosen", "expected"), [("", [MILL, WELL, ROAD]), ("2", [WELL]), ("3, 1", [MILL, ROAD])]
)
def test_headers_numbers_and_backgrounds_are_left_out(chosen, expected):
    assert texts(*map(furnished, (1, 2, 3), (MILL, WELL, ROAD)), chosen=chosen) == expected


def test_what_merely_repeats_at_the_top_of_pages_stays():
    pages = [[line(f"Scene {n}", 40, 60, 16), *prose(MILL, 40, 90)] for n in (1, 2, 3)]
    pages += [[line("Treasure", 40, 60, font="bold"), *prose(WELL, 40, 90)]] * 2 + [prose(ROAD, 40, 60)] * 2
    assert [text for text in texts(*pages) if len(text) < 20] == [
        "Scene 1",
        "Scene 2",
        "Scene 3",
        *["Treasure"] * 2,
    ]


def test_headings_come_from_type():
    page = [line("A series", 40, 130, 12), line("The valley", 40, 160, 24), line("The mill", 40, 200, 14)]
    page += [*prose(MILL, 40, 220), line("The cellar", 40, 280, font="bold"), *prose(WELL, 40, 291)]
    page += [line("The road", 40, 360, 14), *prose(ROAD, 40, 380, font="italic")]
    assert markdown_writer.write(read(page).blocks).split("\n\n") == [
        "**A series**", "# The valley", "## The mill", MILL, "#### The cellar", WELL, "## The road", f"*{ROAD}*",
    ]  # fmt: skip


def test_a_large_initial_begins_its_word():
    page = [
        line("T", 40, 211, 28),
        *lines(["he mill stands by the river", "and its wheel has not turned"], 58, 200),
    ]
    assert texts([*page, line("since the miller went away.", 40, 221.6)]) == [
        "The mill stands by the river and its wheel has not turned since the miller went away."
    ]


def test_an_accent_drawn_apart_joins_its_letter():
    assert texts([line("Un d´", 40, 200), line("e", 40 + 4 * 9 * LETTER, 200)]) == ["Un dé"]


def test_a_few_words_beside_prose_make_no_table():
    assert texts([*prose(MILL, 40, 200), *lines(["Danger", "ahead"], 310, 200)]) == [MILL, "Danger ahead"]


def test_only_one_look_of_box_is_asked_about():
    boxes = [(0.9, MILL), (0.7, WELL), (0.9, ROAD)]
    page = prose(MILL, 40, 150)
    for place, (grey, text) in enumerate(boxes):
        page += [shade(35, 200 + 80 * place, 245, 55, grey), *prose(text, 40, 212 + 80 * place)]
    assert [(each.quoted, each.box) for each in read(page).blocks] == [
        (False, ""), (True, ""), (True, "frame 2"), (True, ""),
    ]  # fmt: skip


def rows_of(*pages):
    (table,) = (each for each in read(*pages).blocks if isinstance(each, Grid))
    return [text.split("\t") for text in texts_of([table])]


@pytest.mark.parametrize("drop", [0, 5.4], ids=["numbers at the top", "numbers centred"])
def test_a_dice_table_goes_on_over_the_page(drop):
    def row(key, top, *cell):
        return [line(key, 40, top + drop * (len(cell) - 1)), *lines(cell, 80, top)]

    first = [*row("d6", 600, "Event"), *row("1-2", 615, "A wolf howls", "Far away"), *row("3", 640, "Rain")]
    second = [
        *row("d6", 200, "Event"),
        *row("4-5", 215, "A cart, with", "two oxen", "and a dog"),
        *row("6", 251, "Fog"),
    ]
    assert rows_of(first, second) == [
        ["d6", "Event"], ["1-2", "A wolf howls Far away"], ["3", "Rain"], ["4-5", "A cart, with two oxen and a dog"], ["6", "Fog"],
    ]  # fmt: skip


def test_a_table_of_long_cells_is_not_two_columns():
    rows = [
        ["Who they will meet", "What that one knows"],
        *[["The miller's daughter", "Where the key is hidden"]] * 4,
    ]
    page = [
        line(cell, 40 + 250 * n, 200 + 14 * place)
        for place, row in enumerate(rows)
        for n, cell in enumerate(row)
    ]
    assert rows_of(page) == rows


def test_a_short_table_under_its_title_is_not_two_columns():
    rows = [
        ["Strength 2", "Agility 1", "Mind 2", "Appeal 1"],
        ["Initiative 2", "Melee 2", "Ranged 0", "Defence 2"],
    ]
    cells = [
        line(cell, 40 + 70 * n, 218 + 18 * place)
        for place, row in enumerate(rows)
        for n, cell in enumerate(row)
    ]
    told = " ".join(texts([line("The Mask (rival)", 40, 200), *cells, line("Lifeblood 12", 40, 254)]))
    assert told.index("Appeal 1") < told.index("Initiative 2") < told.index("Lifeblood")


def test_a_map_takes_its_labels_and_leaves_the_text():
    labelled = [image(40, 200, 200, 100), line("Mill", 60, 230), line("Well", 150, 270)]
    found = read([*prose(MILL, 40, 150), *labelled, *prose(WELL, 40, 320)])
    assert [type(each) is Illustration or each.text for each in found.blocks] == [MILL, True, WELL]
    (picture,) = found.pictures.values()
    assert {b"\x00\x00\xff", b"\x00\x00\x00"} <= {picture[n : n + 3] for n in range(54, len(picture), 4)}


def test_a_page_that_is_stored_on_its_side():
    page = [f"q 0 1 -1 0 {HEIGHT} 0 cm", *prose(MILL, 40, 400), *prose(WELL, 310, 400), "Q"]
    assert texts(page, page_keys="/Rotate 90") == [MILL, WELL]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("data", "chosen", "message"),
    [
        (lambda: document([[image(0, 0, 595, HEIGHT), line("12", 290, 820)]] * 3), "", "is a scan"),
        (lambda: document([prose(MILL, 40, 100)], trailer=LOCK), "", "locked"),
        (lambda: BRIDE.read_bytes()[:9_000], "", "damaged"),
        (lambda: b"", "", "damaged"),
        (lambda: document([[]] * (limits.PDF_PAGES + 1)), "", "1001 pages. Choose at most 1000"),
        (lambda: document([[]] * 3), "2-4", "from 1 to 3"),
        (lambda: document([[]] * 3), "0", "from 1 to 3"),
        (lambda: document([[]] * 3), "5-", "from 1 to 3"),
        (lambda: document([[]] * 3), "two", "Write the pages"),
    ],
)
def test_a_refusal_says_which(data, chosen, message):
    with pytest.raises(Refusal, match=message):
        reader.read(io.BytesIO(data()), chosen, bytes)


def test_a_scanned_page_among_others_is_told():
    found = read(prose(MILL, 40, 100), [image(0, 0, 595, HEIGHT)])
    assert (found.remarks, len(found.pictures)) == (["Page 2 is a picture, with no text."], 1)


def test_pages_as_a_gm_writes_them():
    assert page_ranges.numbers(" 9- ; 2 – 3, 5-4,2", 10) == [2, 3, 4, 5, 9, 10]


def scattered(chance):
    """Letters, numbers, shades and images anywhere, often in line with one another."""
    words = [
        "a",
        "Mill-",
        "1.",
        "•",
        "3-4",
        "d6",
        "12",
        "Note:",
        "(",
        "-",
        "the old",
        ".",
        " ",
        "T",
        MILL[:40],
    ]
    drawn = []
    for _mark in range(chance.randrange(60)):
        left, top = (
            chance.choice([40, 60, 310, chance.uniform(-50, 700)]),
            chance.randrange(-1, 25) * chance.choice([11, 35]),
        )
        size, font = (
            chance.choice([9, 9, 9, 0, 0.2, 14, 30, -9, 900]),
            chance.choice(["plain", "plain", "bold", "italic"]),
        )
        shape = chance.choice([shade, image])(
            left, top, chance.choice([0, 1, 250]), chance.choice([0, 1, 90, 900])
        )
        drawn.append(shape if chance.random() < 0.1 else line(chance.choice(words), left, top, size, font))
    return drawn


def mutated(chance):
    data = bytearray(document([furnished(n, MILL) + scattered(chance) for n in (1, 2)]))
    for _change in range(chance.randrange(1, 30)):
        place = chance.randrange(len(data))
        data[place : place + chance.randrange(3)] = chance.choice(
            [b"", b"9", b"-", b"99999999", b" ", chance.randbytes(1)]
        )
    return bytes(data)


def test_any_file_gives_blocks_or_a_refusal(seeds=range(20)):
    found = 0
    for seed in seeds:
        chance = random.Random(seed)
        for data in (document([scattered(chance) for _page in range(3)]), mutated(chance)):
            with suppress(Refusal):
                found += bool(
                    markdown_writer.write(reader.read(io.BytesIO(data), "", lambda _picture: b"").blocks)
                )
    assert found > len(seeds)


def test_figures_under_a_name_on_a_bar_never_continue_those_above_it():
    def block(name, top, texts):
        return [shade(40, top - 10, 235, 13), line(name, 42, top, 9, "bold"), *lines(texts, 42, top + 13)]

    above = ["Strength 0, Agility 1, Mind 3", "Spells: a green fire that clings to mail (d6)"]
    drawn = [*prose(MILL, 40, 100), *block("Yeva", 160, above), *block("Eel", 215, ["Strength 4, Agility 1"])]
    blocks = read([*drawn, *prose(WELL, 40, 260)]).blocks
    assert [each.text for each in blocks[1:5]] == ["Yeva", "\n".join(above), "Eel", "Strength 4, Agility 1"]
    assert not any(each.quoted for each in blocks)


@pytest.mark.parametrize("begins_a_line", [True, False])
def test_a_red_sentence_in_a_box_is_the_gms_own(begins_a_line):
    opening = line("It rains on the mill.", 40, 212)
    start = ("He is a ghost, and so", 40, 223) if begins_a_line else ("He is a ghost, and so", 150, 212)
    secret = [line(*start), line("is his dog.", 40, start[2] + 11)]
    blocks = read([*prose(MILL, 40, 150), shade(35, 200, 245, 55), opening, "0.8 0 0 rg", *secret]).blocks
    runs = [run for block in blocks if block.quoted for run in block.runs]
    assert (
        " ".join("".join(run.text for run in runs if run.private).split())
        == "He is a ghost, and so is his dog."
    )
    assert "".join(run.text for run in runs if not run.private).strip() == "It rains on the mill."
