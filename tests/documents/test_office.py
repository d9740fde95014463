"""Files as Word and LibreOffice write them."""

import io
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from gmscreen.documents import contents, html_reader, markdown_reader, markdown_writer
from gmscreen.documents.blocks import Illustration
from gmscreen.scenario import illustrations
from gmscreen_ui.widgets import pictures

SAMPLES = Path(__file__).parent / "samples"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def sample(name):
    return contents.of_file((SAMPLES / name).read_bytes(), Path(name).suffix)


def zipped(parts, suffix):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return contents.of_file(data.getvalue(), suffix)


def docx(body, **parts):
    parts["document"] = f"<body>{body}</body>"
    spaces = f'xmlns="{WORD}" xmlns:w="{WORD}" xmlns:v="urn:schemas-microsoft-com:vml"'
    files = {f"word/{name}.xml": f"<{name} {spaces}>{xml}</{name}>" for name, xml in parts.items()}
    return markdown_writer.write(zipped(files, ".docx").blocks)


def odt(body, styles="", **files):
    xml = f'<d xmlns="urn:a" xmlns:t="urn:b"><styles>{styles}</styles><body><text>{body}</text></body></d>'
    return zipped({"content.xml": xml, **files}, ".odt")


def p(words, properties="", more=""):
    return f"<p><pPr>{properties}</pPr><r><t>{words}</t></r>{more}</p>"


def style(name, inside=""):
    return f'<style w:styleId="{name}"><name w:val="{name}"/>{inside}</style>'


@pytest.mark.parametrize(
    ("name", "passage"),
    [
        ("hidden.docx", "minuit.* ^[*Le meunier est le traître.* ]~~*Apportez 50 écus.*~~ *Un ami.*"),
        ("hidden.odt", "seuls. ^[Le meunier est le traître. ]Un ami.\n\n^[La clé est sous la meule.]"),
        ("hidden-and-struck.docx", "deals ~~3D6 damage~~ 1D6 damage."),
        ("hidden-and-struck.docx", "Anne.*^[ *Forged by the steward.*]"),
        ("footnote.docx", "le groupe.^[ Le meunier est le traître.]\n\n## Scène 2"),
        ("note.odt", "Venez seuls^[ Écrite par le meunier, le traître.], à minuit."),
        ("toc.docx", "# Le moulin\n\n## Scène 1 : Six gardes attaquent\n\nTexte."),
        ("styles.docx", "## La cave\n\n> [!texte à lire]\n> *La brume monte de la rivière.*\n\n***Une porte"),
        ("merged.docx", "| 3-4 | Forêt | Un ermite |"),
        ("merged.docx", "| Moulin | Ysolde | 1 | 4 | 2 | 5 | 3 | 4 |"),
        ("banner.docx", "Rencontres en forêt\n\n| d6 | Rencontre |"),
        ("tabs.docx", "| PER | CHA |\n| --- | --- | --- | --- | --- | --- |\n| 5 | 2 | 4 | 1 | 3 | 2 |"),
        ("field.docx", "salle 12 (la crypte) pour la suite.\n\nAide de jeu 3 : La lettre"),
        ("numbering.docx", "attaquent  \nVorn fuit."),
        ("numbering.docx", "2. Ermite\n\nIl a faim.\n\n3. Bandits\n4. Rien"),
        ("alt.docx", "**Plan du moulin**\n\n![]("),
        ("caption.odt", "arrive au gué et fait un jet de PER.\n\n![Figure 1 : Le repaire secret de Vorn]"),
        (
            "headbox.odt",
            "## Le pont\n\n> [!frame]\n> Un encadré sur la région.\n>\n> Son deuxième paragraphe.\n\nTexte.",
        ),
        ("parabox.odt", "*La brume monte de la rivière.*\n\n> [!frame]\n> Le meunier est le traître."),
        ("inlinebox.odt", "*La brume monte de la rivière.*\n\n> [!frame]\n> Le meunier est le traître."),
    ],
)
def test_a_sample_reads_as_it_looks(name, passage):
    assert passage in markdown_writer.write(sample(name).blocks)


def test_a_style_hides_its_text_and_that_of_the_styles_based_on_it():
    styles = style("Secret", "<rPr><vanish/></rPr>") + style("Aside", '<basedOn w:val="Secret"/>')
    body = p("All", '<pStyle w:val="Aside"/>') + p(
        "a", more='<r><rPr><rStyle w:val="Aside"/></rPr><t>b</t></r>'
    )
    assert docx(body, styles=styles) == "^[All]\n\na^[b]"


def test_comments_and_endnotes_stand_in_place_and_deletions_are_left_out():
    marks = (
        "<del><r><delText>1</delText></r></del><ins><r><t>2</t></r></ins>"
        '<r><commentReference w:id="0"/><commentReference w:id="9"/><endnoteReference w:id="2"/></r>'
    )
    comments = f'<comment w:id="0" w:initials="AB">{p("Too many")}{p("by far")}</comment>'
    endnotes = f'<endnote w:id="2">{p("Asleep")}</endnote>'
    assert docx(p("Guards: ", more=marks), comments=comments, endnotes=endnotes) == (
        "Guards: 2%% Too many by far%%^[ Asleep]"
    )


def test_borders_shades_and_lone_cells_are_quotations_and_frames_are_boxes():
    shade, border = '<shd w:fill="EEDDCC"/>', '<pBdr><left w:val="single"/></pBdr>'
    frame = f"<r><pict><v:shape><v:textbox><txbxContent>{p('e')}{p('f')}</txbxContent></v:textbox></v:shape></pict></r>"
    body = (
        p("a", shade) + p("b", shade) + "<p/>" + p("c", shade) + p("d", border) + p("Text", more=frame)
        + f"<tbl><tr><tc>{p('g')}</tc></tr></tbl>"
        + p("White", '<shd w:fill="FFFFFF"/>') + p("Ruled", '<pBdr><bottom w:val="single"/></pBdr>')
    )  # fmt: skip
    assert (
        docx(body) == "> a\n>\n> b\n\n> c\n\n> d\n\nText\n\n> [!frame]\n> e\n>\n> f\n\n> g\n\nWhite\n\nRuled"
    )


def test_a_cell_or_a_shade_that_holds_the_whole_text_is_no_quotation():
    scene = p("Scene", '<pStyle w:val="Heading1"/>') + p("Text")
    assert docx(f"<tbl><tr><tc>{scene * 2}</tc></tr></tbl>") == "## Scene\n\nText\n\n## Scene\n\nText"
    assert docx(p("a", '<shd w:fill="F8F9FA"/>') * 8).split() == ["a"] * 8


@pytest.mark.parametrize(
    ("words", "size", "first"), [("Bees", 44, "# Bees"), ("Bees", 24, "Bees"), ("B", 90, "B")]
)
def test_a_first_line_in_large_letters_is_the_title(words, size, first):
    line = f'<p/><p><r><rPr><sz w:val="{size}"/></rPr><t>{words}</t></r></p>'
    body = line + p("For the GM", '<pStyle w:val="Heading 1"/>') + line
    assert docx(body, styles=style("Heading 1")).split("\n\n") == [first, "## For the GM", words]


def test_a_style_based_on_read_aloud_is_a_kind_of_its_own():
    styles = style("Read Aloud") + style("GM only", '<basedOn w:val="Read Aloud"/>')
    body = p("a", '<pStyle w:val="Read Aloud"/>') + p("b", '<pStyle w:val="GM only"/>')
    assert docx(body, styles=styles) == "> [!read aloud]\n> a\n\n> [!gm only]\n> b"


def test_headings_and_items_bear_the_numbers_that_word_shows():
    numbering = (
        '<abstractNum w:abstractNumId="0">'
        '<lvl w:ilvl="0"><start w:val="3"/><numFmt w:val="upperRoman"/><lvlText w:val="Act %1"/></lvl>'
        '<lvl w:ilvl="1"><start w:val="1"/><numFmt w:val="decimal"/><lvlText w:val="%2."/></lvl>'
        '</abstractNum><num w:numId="1"><abstractNumId w:val="0"/></num><num w:numId="2"><abstractNumId w:val="0"/>'
        '<lvlOverride w:ilvl="1"><startOverride w:val="7"/></lvlOverride></num>'
    )
    act = p("Night", '<pStyle w:val="Heading1"/><numPr><numId w:val="1"/></numPr>')
    item, other = (p("a", f'<numPr><ilvl w:val="1"/><numId w:val="{n}"/></numPr>') for n in (1, 2))
    assert docx(act + item * 2 + act + item + other * 2, numbering=numbering) == (
        "## Act III Night\n\n1. a\n2. a\n\n## Act IV Night\n\n1. a\n7. a\n8. a"
    )


def test_writer_strikes_boxes_merges_and_counts_on():
    styles = (
        '<style t:family="text" t:name="S"><text-properties t:text-line-through-style="solid"/></style>'
        '<style t:family="paragraph" t:name="B"><paragraph-properties t:border="0.06pt solid #000000"/></style>'
        '<style t:family="paragraph" t:name="L" t:display-name="À lire"/>'
        '<list-style t:name="N"><list-level-style-number t:level="1"/></list-style>'
    )
    cell = "<table-cell><p>c</p></table-cell>"
    body = (
        '<list t:style-name="N"><list-item><p><span t:style-name="S">a</span></p></list-item></list>'
        '<p t:style-name="B">Box</p><p t:style-name="L">Night</p>'
        '<list t:style-name="N" t:continue-numbering="true"><list-item><p>b</p></list-item></list>'
        f'<table><table-row><table-cell t:number-rows-spanned="2"><p>d</p></table-cell>{cell}</table-row>'
        f"<table-row><covered-table-cell/>{cell}</table-row></table>"
    )
    assert markdown_writer.write(odt(body, styles).blocks) == (
        "1. ~~a~~\n\n> Box\n\n> [!à lire]\n> Night\n\n2. b\n\n| d | c |\n| --- | --- |\n| d | c |"
    )


def test_headings_bear_the_numbers_that_writer_shows():
    styles = (
        '<outline-style><outline-level-style t:level="1" t:num-format="I" t:num-prefix="Act " t:num-suffix=":"/>'
        '<outline-level-style t:level="2" t:num-format="1" t:display-levels="2"/>'
        '<outline-level-style t:level="3" t:num-format=""/></outline-style>'
        '<list-style t:name="N"><list-level-style-number t:level="1" t:num-format="a" t:num-suffix=")"/></list-style>'
    )
    body = "".join(f'<h t:outline-level="{level}">x</h>' for level in (1, 2, 2, 3, 1, 2))
    body += '<h t:is-list-header="true">x</h><list t:style-name="N"><list-item><h>x</h></list-item></list>'
    assert [block.text for block in odt(body, styles).blocks] == [
        "Act I: x", "I.1 x", "I.2 x", "x", "Act II: x", "II.1 x", "x", "a) x",
    ]  # fmt: skip


def brought(found):
    kept, remarks = illustrations.gather(found.blocks, pictures.for_handout, found.pictures, None)
    figures = (block for block in found.blocks if isinstance(block, Illustration))
    return [QImage.fromData(kept[each.address]) for each in figures if each.address in kept], remarks


def test_a_picture_cropped_in_word_is_the_half_left_in_view():
    found = sample("cropped.docx")
    (whole,) = map(QImage.fromData, found.pictures.values())
    (half,), _remarks = brought(found)
    assert (half.width() * 2, half.height()) == (whole.width(), whole.height())


def test_one_picture_may_be_cropped_in_several_ways_in_writer():
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("black"))
    for x in range(16):
        for y in range(16):
            image.setPixelColor(x, y, QColor("white"))
    image.setDotsPerMeterX(10_000)
    image.setDotsPerMeterY(10_000)
    buffer = QBuffer()
    image.save(buffer, "png")
    clips = {"a": "0cm, 0cm, 5mm, 3cm", "b": "0cm, 0cm, 0cm, 0cm", "c": "0cm, 3cm, 0cm, 3cm"}
    styles = "".join(
        f'<style t:family="graphic" t:name="{name}"><graphic-properties t:clip="rect({clip})"/></style>'
        for name, clip in clips.items()
    )
    body = "".join(f'<p><frame t:style-name="{name}"><image t:href="map"/></frame></p>' for name in clips)
    images, remarks = brought(odt(body, styles, map=bytes(buffer.data().data())))
    seen = [(each.width(), each.height(), each.pixelColor(0, 0).lightness() > 100) for each in images]
    assert seen == [(100, 150, False), (400, 200, True)]
    assert len(remarks) == 1  # nothing of the third is in view


def test_the_bold_of_words_caption_style_makes_no_title():
    styles = '<style w:styleId="c"><name w:val="caption"/><rPr><b/></rPr></style>'
    assert docx(p("Plan of the mill", '<pStyle w:val="c"/>'), styles=styles).strip() == "Plan of the mill"


@pytest.mark.parametrize(
    ("look", "last", "is_held"),
    [
        ('<i/><color w:val="C80000"/>', " The soup is poisoned.", True),
        ('<i/><highlight w:val="yellow"/>', " The soup is poisoned.", True),
        ('<i/><color w:val="222222"/>', " The soup is poisoned.", False),
        ('<i/><color w:val="C80000"/>', " Run!", False),
        ('<color w:val="C80000"/>', " The soup is poisoned.", True),
        ("", " The soup is poisoned.", False),
    ],
)
def test_a_sentence_in_another_colour_inside_a_passage_is_the_gms_own(look, last, is_held):
    first = "<r><rPr><i/></rPr><t>It smells of turnips.</t></r>"
    body = f"<p>{first}<r><rPr>{look}</rPr><t>{last}</t></r></p>{p('The cook waits by the fire.')}"
    block, _plain = markdown_reader.read(docx(body))
    assert "".join(run.text for run in block.runs if run.private) == last * is_held


def test_a_name_in_colour_stays_in_its_sentence():
    html = "<p><i>It rains. <span style='color:red'>The old miller</span> greets you. <span style='color:rgb(200, 0, 0)'>He is a ghost.</span></i> Roll 1, 2, 3 or 4.</p>"
    (block,) = html_reader.read(html)
    assert [run.text for run in block.runs if run.private] == ["He is a ghost."]


@pytest.mark.parametrize(
    ("paragraphs", "held"),
    [
        (["It rains on the mill.", "!He is a ghost."], ["He is a ghost."]),
        (["!He is a ghost.", "It rains on the mill."], ["He is a ghost."]),
        (["!The Old Mill Yard", "It rains on the mill."], []),
        (["!He is a ghost.", "!So is his dog."], ["He is a ghost.", "So is his dog."]),
    ],
)
@pytest.mark.parametrize("frame", ["<blockquote>{}</blockquote>", "<div style='font-style:italic'>{}</div>"])
def test_a_paragraph_in_another_colour_than_its_passage_is_the_gms_own(frame, paragraphs, held):
    mixed = "".join(
        f"<p style='color:{'red' if each[0] == '!' else 'black'}'>{each.lstrip('!')}</p>"
        for each in paragraphs
    )
    usual = frame.format("<p>The road is long.</p>") + "<p>They walk.</p>"
    runs = [run for block in html_reader.read(usual * 2 + frame.format(mixed)) for run in block.runs]
    assert [run.text for run in runs if run.private] == held
    assert not any(run.ink for run in runs)


def test_boxes_and_italics_may_each_have_their_colour():
    html = "<p><i>The road is long.</i></p><p>They walk.</p>" * 3
    blocks = html_reader.read(f"{html}<blockquote style='color:blue'>It rains on the mill.</blockquote>")
    assert not any(run.private for block in blocks for run in block.runs)


def test_a_passage_under_a_label_may_have_a_colour_of_its_own():
    html = "<p style='color:blue'><i>The road is long.</i></p><p>They walk.</p>" * 3
    blocks = html_reader.read(f"{html}<p><b>Handout: the note</b></p><p><i>Come at dusk, and alone.</i></p>")
    assert not any(run.private for block in blocks for run in block.runs)


def test_the_colour_of_the_body_is_no_aside_after_a_lead_in():
    html = (
        "<p style='color:#603000'><b style='color:red'>Bad luck.</b> The rope gives way under the first.</p>"
    )
    assert not any(run.private for run in html_reader.read(html)[0].runs)
