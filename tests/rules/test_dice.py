from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.dice.notation import parse
from gmscreen.dice.source import RandomDice, ScriptedDice
from gmscreen.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1D3+1", [2], 3),
        ("2d6 - 1", [3, 4], 6),
        (" 2 D 6 − 1 ", [3, 4], 6),
        ("d6", [5], 5),
        ("7", [], 7),
        ("d6B", [2, 5], 5),
        ("d6M", [2, 5], 2),
        ("d6H", [2, 5], 5),
        ("d6L+1", [2, 5], 3),
        ("d6BB", [2, 5, 6], 6),
        ("d6B×2", [2, 5], 10),
        ("(d6+1)x2", [3], 8),
        ("10-d6", [4], 6),
    ],
)
def test_notation(text, faces, total):
    assert parse(text).roll(ScriptedDice({"roll": faces}), "roll").total == total


@pytest.mark.parametrize(
    "text",
    ["", "abc", "d", "2d", "1 2", "d6+", "d6++1", "0d6", "d1", "999999d999999", "d6+1x2", "9" * 5000, "d6x0"],
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)


@settings(max_examples=400)
@given(st.text(max_size=12) | st.text("0123456789dDbBmM+-x×() ", max_size=14))
def test_any_text_is_dice_or_a_refusal(text):
    with suppress(Refusal):
        formula = parse(text)
        assert len(formula.roll(RandomDice(1), "roll").faces) <= 300


def test_the_apps_dice_show_every_face_and_no_other():
    assert set(RandomDice(1).throw("roll", 200, 6)) == {1, 2, 3, 4, 5, 6}
