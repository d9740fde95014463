"""Runs the computed cases through the commands that the window uses. It translates fields, and holds no rule."""

import json
import os
from pathlib import Path

import pytest

import goblin_cases
import kosmos_cases

FOLDER = Path(os.environ.get("GMSCREEN_CASES") or Path(__file__).parent / "cases")
RUNNERS = goblin_cases.RUNNERS | kosmos_cases.RUNNERS
CASES = [
    pytest.param(path.stem, json.loads(line), id=f"{path.stem}:{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    if line.strip()
]


def test_there_are_cases():
    assert CASES, f"no case in {FOLDER}"


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_case(kind, case):
    assert kind in RUNNERS, f"unknown kind of case: {kind}"
    result = RUNNERS[kind](case["given"])
    assert {key: result[key] for key in case["expect"]} == case["expect"]
