"""Read a demo as a student does, and use its controls."""

import re
from html import unescape

import ipywidgets as widgets


def numbers(html):
    """The readout's named numbers, as shown."""
    pairs = re.findall(r'<th scope="row">(.*?)</th><td>(.*?)</td>', html)
    return {unescape(name): unescape(value) for name, value in pairs}


def shown(demo, name):
    return numbers(demo.readout.value)[name]


def value(demo, name):
    return float(shown(demo, name).replace("−", "-").replace("∞", "inf").rstrip("%"))


def words(demo):
    return " ".join(unescape(re.sub("<.*?>", " ", demo.readout.value)).split())


def controls(demo):
    return [control for row in demo.children[1:-1] for control in row.children]


def click(demo, label):
    (button,) = (
        c for c in controls(demo) if isinstance(c, widgets.Button) and label in c.description
    )
    button.click()


def choose(demo, preset=None, **values):
    if preset:
        demo.preset.value = preset
    for name, setting in values.items():
        demo.scene.controls[name].value = setting
    return demo
