import pypdfium2


def text_of(path):
    """What a PDF reader finds in the file."""
    with pypdfium2.PdfDocument(path) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document)
