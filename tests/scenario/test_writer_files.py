"""What is particular to the files of LibreOffice Writer."""

import io
import zipfile

import pytest

from gmscreen.errors import Refusal
from manuscripts import bring, saved


def odt(body, styles=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        head = '<d xmlns="urn:a" xmlns:t="urn:b">'
        archive.writestr(
            "content.xml", f"{head}<styles>{styles}</styles><body><text>{body}</text></body></d>"
        )
    return data.getvalue()


def test_what_writer_adds_to_a_text(tmp_path):
    styles = (
        '<list-style t:name="L"><list-level-style-number t:level="1"/></list-style>'
        '<style t:family="paragraph" t:name="loop" t:parent-style-name="loop"><text-properties t:font-weight="bold"/></style>'
    )
    body = (
        "<tracked-changes><p>Rayé</p></tracked-changes><table-of-content><p>Tour 1</p></table-of-content>"
        '<list><list-item><h t:outline-level="1">Tour</h></list-item></list>'
        '<p t:style-name="loop">Gras.</p><p>a<s/>&lt;b&gt;<annotation><p>Avis</p></annotation>'
        "<note><note-citation>1</note-citation><note-body><p>bas</p></note-body></note></p>"
        '<list t:style-name="L"><list-item><p>un</p><list><list-item><p>sous</p></list-item></list></list-item></list>'
        '<p><frame><image t:href="../outside.png"/></frame></p>'
    )
    session, manuscript, _found = bring(saved(tmp_path, odt(body, styles), "a.odt"))
    (scene,) = session.campaign.scenes.values()
    assert (scene.title, scene.text.partition("\n\n![")[0]) == (
        "Tour",
        "**Gras.**\n\na \\<b>%% Avis%%^[ bas]\n\n1. un\n\n   - sous",
    )
    assert "neither in the file" in manuscript.read.remarks[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"words", "damaged"),
        (odt("<p>"), "damaged"),
        (odt("<p>" * 200 + "</p>" * 200), "nested"),
        (odt(""), "no text"),
    ],
)
def test_a_writer_file_is_refused_as_a_word_file_is(tmp_path, content, message):
    with pytest.raises(Refusal, match=message):
        bring(saved(tmp_path, content, "a.odt"))


def test_a_red_sentence_in_a_passage_is_the_gms_own(tmp_path):
    styles = (
        '<style t:family="paragraph" t:name="read"><text-properties t:font-style="italic"/></style>'
        '<style t:family="text" t:name="red"><text-properties t:color="#c9211e"/></style>'
    )
    body = '<p t:style-name="read">It rains on the mill. <span t:style-name="red">He is a ghost.</span></p>'
    (scene,) = bring(saved(tmp_path, odt(body, styles), "a.odt"))[0].campaign.scenes.values()
    assert scene.text.strip() == "*It rains on the mill.* ^[*He is a ghost.*]"
