"""What the players get of a document: by its structure, whatever its wording."""

import dataclasses
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmscreen.campaign import asides
from gmscreen.documents import markdown_reader
from gmscreen.notation import for_players
from gmscreen.notation.links import Aside
from gmscreen.play import handouts, scenes, showcase
from gmscreen.scenario import applying, proposals, report, roles, scene_handouts
from gmscreen.scenario.reviewing import Review
from manuscripts import read
from tables import table

DOCUMENTS = Path(__file__).parent / "samples" / "documents"


def imported(source, aloud=(), game="goblins"):
    (session,) = table(game)
    found = read(source if isinstance(source, Path) else (source, ""), session.campaign)
    proposal = dataclasses.replace(
        proposals.as_new(found, session.campaign), aloud=dict.fromkeys(aloud, True)
    )
    return session, session.do(applying.apply, proposal)


def theirs(source, aloud=()):
    """The passages, then the texts of the handouts."""
    session, scenario = imported(source, aloud)
    passages = [
        text for scene in report.findings(session.campaign, scenario) for text in scene["for_players"]
    ]
    return passages, [each.text for each in handouts.in_order(session.campaign)]


@pytest.mark.parametrize(
    ("name", "by_default", "in_any_style", "letters"),
    [
        ("text/titled-sidebar.md", [], [], []),
        ("text/italic-asides.md", [], [], []),
        ("text/callouts.md", ["Green water pours through the broken gate."], None, []),
        ("text/gm-note.md", [], ["The wheel turns in a dry race.", "La roue tourne."], []),
        (
            "text/asides.md",
            ["The door is locked."],
            ["The hall is cold. A clock ticks.", "The stair creaks.", "The door is locked."],
            [],
        ),
        ("text/handout-aside.md", [], [], ["I leave all to Anne."]),
        ("text/appendix-as-handout.md", [], [], []),
        ("text/markup.md", [], ["Il fait nuit."], []),
        ("louche.md", [], ["Le moulin tourne alors qu'il n'y a pas un souffle de vent."], []),
    ],
)
def test_nothing_meant_for_the_gm_is_in_a_text_for_the_players(name, by_default, in_any_style, letters):
    assert theirs(DOCUMENTS / name) == (by_default, letters)
    assert theirs(DOCUMENTS / name, roles.STYLES) == (
        by_default if in_any_style is None else in_any_style,
        letters,
    )


def test_a_label_announces_one_passage_and_a_handout_may_stand_in_its_line():
    passages, letters = theirs(DOCUMENTS / "fromage-1.md")
    assert [text[:26] for text in passages] == ["Il pleut sur Gobelinbourg."]
    assert passages[0].endswith("Ramenez la louche. »")
    assert letters == ["Ça chante derrière les meules. Dame P. dit que c'est le vent. Demain c'est mon tour."]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Rain falls (on the (hidden) well). Night.", "Rain falls. Night."),
        ("Rain falls. (He lies, and this never closes.", "Rain falls."),
        ("Rain.  \nDM tip — he lies.  \nHe has the key.", "Rain."),
        ("Rain falls. Keeper only: he lies.", "Rain falls."),
        ("Rain.  \n**If they ask.** He lies.", "Rain."),
        ("« Entrez. » Il ment.", "Entrez."),
        ("« À mon frère : ne reviens pas. » Note : c’est un faux.", "À mon frère : ne reviens pas."),
        (
            "> The road climbs for an hour, and at the top you meet\n> your guide: an old man.",
            "The road climbs for an hour, and at the top you meet your guide: an old man.",
        ),
        (
            "> The road climbs for an hour, and then it stops at a wall.\n> note: a door",
            "The road climbs for an hour, and then it stops at a wall.",
        ),
        ("The bell rings at 10:30, and **Anne** comes in.", "The bell rings at 10:30, and Anne comes in."),
        ("**Anne** smiles at you.", "Anne smiles at you."),
        (
            "She looks up from her great book and says: “Sit.”",
            "She looks up from her great book and says: “Sit.”",
        ),
        ("— Who goes there?  \n— A friend.", "— Who goes there?\n— A friend."),
    ],
)
def test_an_aside_is_told_by_its_shape(written, shown):
    assert for_players.of(roles.joined(markdown_reader.read(written))).text == shown


def test_an_aside_that_is_put_back_lets_no_other_through():
    runs = roles.joined(markdown_reader.read("Dear Anne: come (he lies) at once.  \nGM: it is forged."))
    first, *_others = for_players.of(runs).asides
    assert for_players.of(runs, [first.target.words]).text == "Dear Anne: come at once."


@pytest.mark.parametrize(
    ("name", "public"),
    [
        ("Farinet, le traître", "Farinet"),
        ("Guard (a spy) 2", "Guard 2"),
        ("Anne — forger", "Anne"),
        ("[x]", "?"),
    ],
)
def test_a_name_loses_its_remarks(name, public):
    assert asides.public_name(name) == public


LETTER = "# Mill\n\n## Loft\n\nDust.\n\n**Handout 1: The will**\n\n> I leave all to Anne.\n\nIt is forged.\n\n## Yard\n\nMud."


def rewrite(session, old, new):
    (scene,) = [each for each in session.campaign.scenes.values() if old in each.text]
    session.do(scene_handouts.write, scene.id, scene.text.replace(old, new))
    return handouts.in_order(session.campaign)[-1]


def test_a_handout_follows_its_text_and_then_needs_a_new_look():
    session, _scenario = imported(LETTER)
    session.do(handouts.show, handouts.in_order(session.campaign)[0].id)
    will = rewrite(session, "to Anne.", "to Bob (her rival). Signed.")
    assert (will.text, handouts.is_approved(session.campaign, will.text)) == (
        "I leave all to Bob. Signed.",
        False,
    )
    shown = session.campaign.overview.showcase
    assert (shown.text, shown.on_paper) == ("I leave all to Anne.", True)
    assert rewrite(session, "The will", "The deed").title == "1. The deed"


@pytest.mark.parametrize(
    ("reworded", "read_out"),
    [
        ("The wheel turns. A wolf waits in the dark loft.", "The wheel turns."),
        ("The old wheel turns. In the loft, a wolf. It waits in the loft.", "The old wheel turns."),
        ("It rains. The wheel turns. A wolf waits in the loft.", "It rains. The wheel turns."),
    ],
)
def test_a_sentence_held_back_stays_so_when_it_is_reworded(reworded, read_out):
    session, scenario = imported("# Mill\n\nRead aloud: The wheel turns. A wolf waits in the loft.")
    session.do(scene_handouts.release, scenario, [Aside("A wolf waits in the loft.", is_plain=True).key])
    rewritten = read((f"# Mill\n\nRead aloud: {reworded}", ""), session.campaign)
    review = Review(proposals.as_update(rewritten, scenario, session.campaign), session.campaign)
    assert [row.passages[0].text for row in review.rows(review.listed()[0]) if row.passages] == [read_out]
    session.do(applying.apply, review.proposal)
    assert report.findings(session.campaign, scenario)[0]["for_players"] == [read_out]


def test_words_made_a_handout_follow_their_scene_and_take_in_no_neighbour():
    session, scenario = imported(
        "# Mill\n\n## Loft\n\nOn the wall, flee the red miller, in chalk. He did it.\n\n## Yard"
    )
    loft = scenes.branch(session.campaign, scenario)[1]
    (run,) = markdown_reader.read(loft.text)[0].runs
    session.do(scene_handouts.add, loft.id, (replace(run, text="flee the red miller"),))
    assert rewrite(session, "On the wall", "High on the door").text == "flee the red miller"
    assert rewrite(session, "red miller,", "old grey miller (the killer),").text == "flee the old grey miller"


def test_a_long_letter_is_a_handout_in_pages_that_lose_no_word():
    text = " ".join(f"Sentence number {n} is here." for n in range(300))
    (letter,) = theirs(f"# Mill\n\n## Handout 1\n\n{text}\n\n## Yard")[1]
    pages = showcase.pages(letter)
    assert (" ".join(pages), max(map(len, pages)) <= showcase.LONGEST_PAGE) == (text, True)
    assert all(page.endswith(".") for page in pages)


@pytest.mark.parametrize(
    ("label", "title"),
    [
        ("### Le testament (aide de jeu)\n\n", "Le testament"),
        ("### 2. The will (Handout)\n\n", "2. The will"),
        ("**The will (handout)**\n\n", "The will"),
        ("The will (handout):  \n", "The will"),
        ("They find the will (Handout 2)\n\n", None),
        ("It is late. They find the will (handout)\n\n", None),
        ("They find the will (handout).\n\n", None),
        ("- The will (handout)\n- ", None),
    ],
)
def test_a_title_may_end_with_the_word_handout(label, title):
    session, _scenario = imported(
        f"# Mill\n\n## Loft\n\nDust.\n\n{label}All goes to Anne.\n\nIt is forged.\n\n## Yard"
    )
    made = [(each.title, each.text) for each in session.campaign.handouts.values()]
    assert made == ([(title, "All goes to Anne.")] if title else [])


def test_a_paragraph_within_quotation_marks_is_asked_about_and_never_given_unasked():
    text = "# Mill\n\n## Loft\n\n« Entrez donc. »\n\n“The wheel turns.”\n\n“Run”, he says, “now”.\n\n- “A rumour.”\n\n## Yard"
    (session,) = table("goblins")
    review = Review(proposals.as_new(read((text, ""), session.campaign), session.campaign), session.campaign)
    assert (review.asked_styles(), len(review.within_marks())) == (["quotations"], 2)
    assert theirs(text) == theirs(text, ["italics"]) == ([], [])
    assert theirs(text, ["quotations"]) == (["Entrez donc.", "The wheel turns."], [])


@pytest.mark.parametrize(
    ("written", "read_out"),
    [
        ("*A boat slides out of the mist.* The ferryman is a spy.", "A boat slides out of the mist."),
        ("*A boat slides out of the mist*. The ferryman is a spy.", "A boat slides out of the mist."),
        ("*The Queen of the Salt Sea* lies at anchor.", "The Queen of the Salt Sea lies at anchor."),
    ],
)
def test_a_passage_that_opens_with_sentences_in_italics_ends_with_them(written, read_out):
    assert for_players.of(markdown_reader.read(written)[0].runs).text == read_out


@pytest.mark.parametrize(
    ("items", "shown"), [("- *Ione*", "— Ione"), ("- *rope*\n> - *oil*", "• rope\n• oil")]
)
def test_a_letter_in_italics_keeps_its_list_and_its_signature(items, shown):
    letter = f"### Handout: the tablet\n\n> *Bring it to the cove before dawn.*\n>\n> {items}"
    assert theirs(f"# Isle\n\n## Hall\n\n{letter}")[1] == [f"Bring it to the cove before dawn.\n{shown}"]


def test_a_list_under_a_label_is_one_text_but_a_label_in_a_list_takes_no_more_than_the_next_item():
    panels = "### Handout: the frieze\n\n1. An island.\n2. A fire.\n\nThe fire was no accident."
    listed = "- Handout: the note\n- Come at dusk.\n- The guide is a spy."
    _passages, letters = theirs(f"# Isle\n\n## Hall\n\n{listed}\n\n{panels}")
    assert (letters[-1], "spy" in " ".join(letters)) == ("1. An island.\n2. A fire.", False)


@pytest.mark.parametrize(
    ("written", "put_back", "reworded", "read_out"),
    [
        ("Ann says: “At dawn.”", "Ann says: “At dawn.”", "Ann says: “At dusk.”", " Ann says: “At dusk.”"),
        ("Ann says: “At dawn.”", "Ann says: “At dawn.”", "GM note: she lies.", ""),
        ("(It is cold.)", "(It is cold.)", "(It is a trap.)", ""),
    ],
)
def test_an_aside_put_back_stays_so_only_under_the_same_label(written, put_back, reworded, read_out):
    session, scenario = imported(f"# Mill\n\nRead aloud: It rains. {written}")
    session.do(scene_handouts.release, scenario, [put_back])
    session.do(scene_handouts.write, scenario, f"Read aloud: It rains. {reworded}")
    assert report.findings(session.campaign, scenario)[0]["for_players"] == [f"It rains.{read_out}"]


def test_a_label_that_ends_a_paragraph_announces_the_next_alone():
    text = "They land. Ione is a spy. Read the following aloud:\n\n> Oars knock.\n\nShe has the key."
    assert theirs(f"# Isle\n\n## Quay\n\n{text}")[0] == ["Oars knock."]
