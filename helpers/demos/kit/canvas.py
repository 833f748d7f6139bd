"""The one widget that every demo draws on: a picture out, gestures in."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    """Shows `png`. The front end keeps `gestures` up to date with the last few drags and taps.

    A gesture is {"id", "start", "now", "moved", "done"}. Its positions are fractions of the
    picture, from the bottom left corner. One that is done without having moved is a tap.
    """

    _esm = (HERE / "canvas.js").read_text("utf-8")
    _css = (HERE / "demo.css").read_text("utf-8")

    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    gestures = traitlets.List(traitlets.Dict()).tag(sync=True, echo_update=False)
