"""What a reader finds in a PDF: its words, and where they stand."""

import re
import unicodedata

import pypdfium2

MM = 72 / 25.4
TEX = re.compile(r"[\\$^]|_\{|\*\*|</?[a-z]+>|DISPLAY|\b(?:frac|mathbb|upright|lVert)\b|~~~|\ufffd")


def plain(text):
    """With 𝑥 as x, and one space between words. pdfium marks a hyphen at a line's end."""
    return " ".join(unicodedata.normalize("NFKC", re.sub("[\x02\ufffe]", "", text)).split())


def pages(pdf):
    return [plain(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(pdf)]


def text(pdf):
    return " ".join(pages(pdf))


def prose(pdf):
    """Less the letters of formulas, and the words that the end of a line has cut."""
    raw = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return re.sub("\\w*[\x02\ufffe]\\w*|[\U0001d400-\U0001d7ff]", " ", raw)


def pictures(pdf):
    images = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    return sum(len(list(page.get_objects(images))) for page in pypdfium2.PdfDocument(pdf))


def strays(pdf):
    """The characters beyond the margins, but for the millimetres by which a comma may hang."""
    found = []
    for page in pypdfium2.PdfDocument(pdf):
        assert [round(side / MM) for side in page.get_size()] == [210, 297]
        characters = page.get_textpage()
        for i in range(characters.count_chars()):
            left, bottom, right, top = (side / MM for side in characters.get_charbox(i))
            in_text, in_footer = bottom >= 19.5 and top <= 282, bottom >= 11 and top <= 16.5
            if not (left >= 18 and right <= 192 and (in_text or in_footer)):
                found.append(characters.get_text_range(i, 1))
    return "".join(found).strip()


def assert_well_set(pdf):
    assert strays(pdf) == ""
    assert TEX.findall(text(pdf)) == []
    for number, page in enumerate(every := pages(pdf), start=1):
        assert re.search(rf"Page {number} \w+ {len(every)}", page)
