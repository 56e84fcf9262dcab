"""A plain Word document with numbered tables and figures."""

import io
from datetime import UTC, datetime

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from matplotlib.figure import Figure

from mazewalk.experiments.reports.plots import WIDTH_INCHES, picture
from mazewalk.experiments.tables import Table

_FONT = "Arial"
_TABLE_STYLE = "Light Shading"
_ROWS_KEPT_ON_ONE_PAGE = 15
_INK = RGBColor(0x1F, 0x3A, 0x5F)


class WordReport:
    """Everything has a named style, so that the reader can restyle it in Word."""

    def __init__(self, title: str, subtitle: str) -> None:
        self._document = docx.Document()
        self._tables = 0
        self._figures = 0
        properties = self._document.core_properties
        properties.title, properties.author, properties.comments = title, "", ""
        properties.created = properties.modified = datetime.now(UTC)
        self._set_styles()
        self._set_page()
        self._document.add_heading(title, 0)
        self._document.add_paragraph(subtitle, "Subtitle")

    def heading(self, text: str) -> None:
        self._document.add_heading(text, 1)

    def text(self, text: str, style: str = "Body Text") -> None:
        self._document.add_paragraph(text, style)

    def table(self, caption: str, rows: Table) -> None:
        self._tables += 1
        title = self._document.add_paragraph(f"Table {self._tables}. {caption}", "Caption")
        title.paragraph_format.keep_with_next = True
        table = self._document.add_table(0, len(rows[0]), _TABLE_STYLE)
        table.autofit = False
        needs = [_room(column) for column in zip(*rows, strict=True)]
        for column, need in zip(table.columns, needs, strict=True):
            column.width = Inches(WIDTH_INCHES * need / sum(needs))
        together = min(len(rows) - 1, _ROWS_KEPT_ON_ONE_PAGE)
        style = self._document.styles["Table Text"].style_id
        for index, values in enumerate(rows):
            row = table.add_row()
            properties = row._tr.get_or_add_trPr()
            properties.append(OxmlElement("w:cantSplit"))
            if index == 0:
                properties.append(OxmlElement("w:tblHeader"))
            for cell, value in zip(row.cells, values, strict=True):
                (paragraph,) = cell.paragraphs
                paragraph.text = value.replace("x", "×") if value[:1].isdigit() else value
                paragraph._p.style = style  # Setting it by name searches all styles each time.
                paragraph.paragraph_format.keep_with_next = index < together
        self._document.add_paragraph(style="Table Text")

    def figure(self, caption: str, figure: Figure) -> None:
        self._figures += 1
        paragraph = self._document.add_paragraph()
        paragraph.paragraph_format.keep_with_next = True
        paragraph.paragraph_format.space_after = Pt(0)
        shape = paragraph.add_run().add_picture(io.BytesIO(picture(figure)), Inches(WIDTH_INCHES))
        shape._inline.docPr.set("descr", caption)  # For screen readers.
        for side in ("distL", "distR"):  # Without these, LibreOffice indents the picture.
            shape._inline.set(side, "0")
        self._document.add_paragraph(f"Figure {self._figures}. {caption}", "Caption")

    def content(self) -> bytes:
        stream = io.BytesIO()
        self._document.save(stream)
        return stream.getvalue()

    def _set_styles(self) -> None:
        styles = self._document.styles
        styles["Normal"].font.name, styles["Normal"].font.size = _FONT, Pt(10.5)
        styles["Normal"].paragraph_format.line_spacing = 1.1
        styles["Heading 1"].paragraph_format.space_before = Pt(16)
        styles["Heading 1"].paragraph_format.space_after = Pt(4)
        for name in ("Title", "Subtitle", "Heading 1", "Caption"):
            styles[name].element.get_or_add_rPr()._remove_rFonts()  # A theme's font would win.
            styles[name].font.name, styles[name].font.color.rgb = _FONT, _INK
        for band in styles[_TABLE_STYLE].element.iter(qn("w:shd")):
            band.attrib.clear()
            band.set(qn("w:val"), "clear")
            band.set(qn("w:fill"), "EDF1F6")
        styles["Title"].font.size = Pt(20)
        styles["Caption"].font.bold = False
        styles["Caption"].font.size = Pt(9.5)
        styles["Caption"].paragraph_format.space_before = Pt(4)
        styles["Caption"].paragraph_format.space_after = Pt(8)
        for name, font in (("Table Text", _FONT), ("Command", "Courier New")):
            style = styles.add_style(name, styles["Normal"].type)
            style.font.name, style.font.size = font, Pt(9.5)
            style.paragraph_format.line_spacing = 1
            style.paragraph_format.space_before = style.paragraph_format.space_after = Pt(1.5)
        styles["Table Text"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT

    def _set_page(self) -> None:
        section = self._document.sections[0]
        section.left_margin = section.right_margin = Inches(1)
        (footer,) = section.footer.paragraphs
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _room(column: tuple[str, ...]) -> int:
    """Return the characters that a column needs. Its heading may wrap."""
    return 3 + max(map(len, [*column[0].split(), *column[1:]]))
