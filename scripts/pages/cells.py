"""Turn a notebook's cells, with their stored outputs, into HTML."""

import re
from base64 import b64encode
from functools import cache
from html import escape

import pypandoc
from nbformat import NotebookNode

from helpers import demos
from helpers.demos.kit.picture import HEIGHT, WIDTH
from scripts import lessons
from scripts.pages import maths, source
from scripts.paper.markup import FORMULA

DEMO = re.compile(r"demos\.(\w+)\(\)")
# A paragraph that tells the reader to do something that only a notebook can.
NEEDS_KERNEL = re.compile(
    r"Run →|\b[Rr]un (all|your|their)\b[\w ]* cells?\b|^Drag |<code>demos\.|its demo|the playground"
)
FENCE = "~" * 12


def html(notebook: NotebookNode, name: str) -> str:
    """`name` is the file in which a reader can run these cells."""
    markdown = "\n\n".join(_cell(cell, name) for cell in notebook.cells)
    try:
        page = pypandoc.convert_text(
            markdown,
            "html",
            "gfm+raw_attribute+smart-autolink_bare_uris-emoji",
            extra_args=["--mathml", "--fail-if-warnings", "--wrap=none"],
        )
    except RuntimeError as error:
        raise SystemExit(f"A formula of {name} cannot be typeset. {error}") from None
    page = re.sub(r"<p>(.*?)</p>", _placed, page.replace("\r\n", "\n"), flags=re.DOTALL)
    return maths.TABLE.sub(r'<div class="wide">\1</div>', maths.typeset(page))


def _placed(paragraph: re.Match[str]) -> str:
    if NEEDS_KERNEL.search(paragraph[1]):
        return f'<p><span class="where">In JupyterLab</span> {paragraph[1]}</p>'
    return paragraph[0]


def _cell(cell: NotebookNode, name: str) -> str:
    if cell.cell_type == "markdown":
        return FORMULA.sub(_trimmed, _with_attachments(cell))
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    if lessons.tagged(cell, "check") and all(map(source.is_untried, cell.outputs)):
        return _raw(_note("To have your answer checked, write it in {} in JupyterLab.", name))
    if demo := DEMO.fullmatch(cell.source.strip().splitlines()[-1]):
        return _raw(_demo(demo[1], name, hidden=source.is_withheld(cell)))
    outputs = (_output(output, cell) for output in cell.outputs)
    return "\n\n".join([f"{FENCE}python\n{cell.source}\n{FENCE}", *outputs])


def _trimmed(match: re.Match[str]) -> str:
    """JupyterLab typesets `$x = $`, but for pandoc a formula cannot end in a space."""
    _, dollars, tex = match.groups()
    return f"{dollars}{tex}{{}}{dollars}" if dollars and tex[-1] == " " else match[0]


def _with_attachments(cell: NotebookNode) -> str:
    text = cell.source
    for name, forms in cell.get("attachments", {}).items():
        for kind, content in forms.items():
            text = text.replace(f"(attachment:{name})", f"(data:{kind};base64,{content})")
    return text


def _output(output: NotebookNode, cell: NotebookNode) -> str:
    data = output.get("data", {})
    if png := data.get("image/png"):
        alt = cell.metadata.get("alt", "The figure that the code above draws.")
        size = output.metadata.get("image/png", {})
        return _raw(f"<figure>{_image(png, alt, **size)}</figure>")
    if "text/markdown" in data:
        return data["text/markdown"]
    if "text/html" in data:
        return _raw(data["text/html"])
    text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
    return _raw(f'<pre class="output">{escape(text.rstrip())}</pre>')


def _demo(function: str, name: str, *, hidden: bool) -> str:
    if hidden:
        return _note("The demo that belongs here is in {}. Run it in JupyterLab.", name)
    note = _note("This demo is a still picture. To play with it, run {} in JupyterLab.", name)
    return f'<figure class="demo">{note}{_opening(function)}</figure>'


@cache
def _opening(function: str) -> str:
    """A notebook stores a demo's picture but not its numbers, so we take both from a new one."""
    demo = getattr(demos, function)()
    png = b64encode(demo.canvas.png).decode()
    picture = _image(png, demo.scene.alt, width=WIDTH, height=HEIGHT)
    example = f"<p><b>Example: {escape(demo.preset.label)}</b></p>"
    readout = f'<figcaption class="readout">{example}{demo.readout.value}</figcaption>'
    demo.close()
    return picture + readout


def _image(png: str, alt: str, **size: int) -> str:
    sizes = "".join(f' {side}="{size[side]}"' for side in ("width", "height") if side in size)
    return f'<img src="data:image/png;base64,{"".join(png.split())}" alt="{escape(alt)}"{sizes}>'


def _note(sentence: str, name: str) -> str:
    return f'<p class="note">{sentence.format(f"<code>{escape(name)}</code>")}</p>'


def _raw(html: str) -> str:
    return f"{FENCE}{{=html}}\n{html}\n{FENCE}"
