"""What a notebook keeps of a demo once its kernel has gone: the picture, and how to wake it.

JupyterLab saves a reference to a widget, and on reopening shows an error in its place, whatever
else that output holds. So the still is an output of its own, just before the widget's. Its style
shows the one or the other. An untrusted notebook drops the style, but also shows no widget.
"""

from base64 import b64encode
from html import escape

from helpers.demos.kit.picture import HEIGHT, WIDTH
from helpers.language import say

# The caption waits a moment, lest it flash by while a live demo loads. Voilà needs none.
STYLE = """
.jp-OutputArea-child:has(.course-saved):has(+ * .course-demo),
.jp-OutputArea-child:has(.course-saved) + :not(:has(.course-demo, pre, img)) { display: none }
body[data-voila] .course-saved p { visibility: hidden }
.course-saved p { animation: course-wait 1.5s step-end }
@keyframes course-wait { from { opacity: 0 } }
"""
SIZE = {"image/png": {"width": WIDTH, "height": HEIGHT}}


def bundle(png: bytes, alt: str, text: str) -> dict[str, str]:
    """The still, as a page, a bare picture and a line of text."""
    picture = b64encode(png).decode()
    caption = say("This is a saved picture. To wake the demo, choose Run → Run All Cells.")
    page = (
        f'<div class="course-saved"><style>{STYLE}</style>'
        f'<img src="data:image/png;base64,{picture}" alt="{escape(alt)}" width="{WIDTH}">'
        f"<p><i>{escape(caption)}</i></p></div>"
    )
    return {"text/html": page, "image/png": picture, "text/plain": text}
