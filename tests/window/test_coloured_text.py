"""A paragraph that its author set in a colour is still told from the others at the table."""

import pytest

from gmscreen.documents import html_reader, markdown_reader, markdown_writer
from gmscreen.documents.blocks import Paragraph, Run, text_of
from gmscreen.scenario import answers, proposals, roles
from gmscreen_ui.widgets import theme
from manuscripts import bring, bring_into, read
from story import open_scene, point_at_words, scene, with_party

PLAIN = "<p>The mill stands by the ford, and its wheel has not turned for a year.</p>"
STORY = (
    f"<h1>The mill</h1><h2>Yard</h2>{PLAIN * 3}"
    "<p style='color:#c00000'>The miller is a ghost.</p>"
    "<p style='color:rgb(0, 112, 192)'>It rains on the roof.</p>"
    f"<h2>Loft</h2>{PLAIN}<p style='color:#0070c0'>Dust fills the air.</p>"
)


def ink_of(gm, words):
    text, _point = point_at_words(gm, words)
    return text.document().find(words).charFormat().foreground().color()


def test_it_shows_in_its_hue_and_keeps_it_through_an_edit(gm):
    bring_into(with_party(gm).session, ("", STORY))
    gm.settle()
    open_scene(gm, "Yard").run("edit_scene").type("Listen. ")
    gm.run("edit_scene").restart()
    open_scene(gm, "Yard")
    assert "Listen." in scene(gm, "Yard").text
    assert ink_of(gm, "a ghost") == theme.colour("bad")
    assert ink_of(gm, "It rains") == theme.colour("name")
    assert ink_of(gm, "stands by") not in (theme.colour("bad"), theme.colour("name"))


def test_one_colour_is_one_style_in_the_review_and_nothing_is_read_aloud_unasked():
    session, _proposal, found = bring(("", STORY))
    assert not any(each[-1] for each in found.values())
    proposal = proposals.as_new(read(("", STORY), session.campaign), session.campaign)
    texts = {part.key: part.text for part in proposal.parts}
    blue = next(key for key, text in texts.items() if text.startswith("It rains"))
    assert [texts[key] for key in answers.like(proposal, blue)] == [texts[blue], "Dust fills the air."]


@pytest.mark.parametrize(
    ("look", "hue"),
    [
        ("color:darkred", "red"),
        ("color:#00b050", "green"),
        ("color:#7030a0;mso-highlight:yellow", "purple"),
        ("mso-highlight:yellow", "orange"),
        ("color:#444", ""),
    ],
)
def test_the_nearest_hue_is_taken(look, hue):
    assert html_reader.read(f"{PLAIN}<p style='{look}'>He is a ghost.</p>")[1].hue == hue


def test_the_colour_of_the_whole_document_is_no_hue():
    assert html_reader.read(f"<div style='color:#603000'>{PLAIN * 2}</div>")[1].hue == ""


@pytest.mark.parametrize("hue", ["", "green"])
@pytest.mark.parametrize("words", ["Run.\nNow.", "Mark it {.red}"])
def test_the_stored_text_gives_back_the_words_and_the_hue(words, hue):
    blocks = (Paragraph((Run(words),), hue=hue), Paragraph((Run(words),), indent=1, hue=hue))
    assert markdown_reader.read(markdown_writer.write(blocks)) == blocks


@pytest.mark.parametrize(
    ("words", "hue"),
    [("the letter was forged by the miller", "red"), ("(forged)", "red"), ("The old mill", "")],
)
def test_a_remark_with_no_full_stop_keeps_its_hue_and_a_title_does_not(words, hue):
    assert html_reader.read(f"{PLAIN}<p style='color:red'>{words}</p>")[1].hue == hue


def test_an_aside_in_brackets_gets_no_second_pair():
    runs = (
        Run("It rains. "),
        Run("[He lies.]", private="note"),
        Run(" Go in."),
        Run("Twice", private="comment"),
    )
    assert text_of(roles.with_notes_in_brackets(runs)) == "It rains. [He lies.] Go in. [Twice]"
