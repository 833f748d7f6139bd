"""What a demo must define: its presets, controls, drawing and response to the pointer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.demos.kit.picture import DENSITY
from helpers.demos.kit.readout import Readout
from helpers.inputs import Array

REACH = 18 * DENSITY  # how near, in picture pixels, a finger must land to pick something up


@dataclass(frozen=True)
class Pointer:
    """A position on the picture, in its pixels."""

    axes: list[Axes]
    pixel: Array

    def over(self, panel: int) -> bool:
        return self.axes[panel].bbox.contains(*self.pixel)

    def at(self, panel: int) -> Array:
        """The position in the panel's own units, kept inside its view."""
        ax = self.axes[panel]
        inside = np.clip(self.pixel, *ax.bbox.padded(-REACH / 3).get_points())
        return ax.transData.inverted().transform(inside)

    def nearest(self, panel: int, positions: Array) -> int | None:
        """The index of the nearest of these positions, if it is within reach."""
        if len(positions) == 0:
            return None
        distances = np.hypot(*(self.axes[panel].transData.transform(positions) - self.pixel).T)
        return int(distances.argmin()) if distances.min() <= REACH else None


Mover = Callable[[Pointer], None]
Button = tuple[str, Callable[[], None]]  # its label, and what it does


class CannotDraw(Exception):
    """Ends a frame early. Its message becomes a sentence in the demo."""


class Preset:
    """A starting state that makes one point. Each keyword names a control or an attribute."""

    def __init__(self, label: str, note: str, **state: Any) -> None:
        self.label, self.note, self.state = label, note, state


class Scene(ABC):
    """The state and the behaviour of one demo. The frame calls `draw` after every change."""

    instruction: str  # one line on what to do
    alt: str  # the picture, in words
    takes_gestures = True
    second_row: str | None = None  # the key of the control or button that starts a second row

    def __init__(self, presets: dict[str, Preset], **controls: widgets.Widget) -> None:
        self.presets, self.controls = presets, controls
        self.defaults = {name: control.value for name, control in controls.items()}
        self.buttons: dict[str, Button] = {}

    def __getitem__(self, name: str) -> Any:
        """The value of a control."""
        return self.controls[name].value

    def load(self, preset: Preset) -> None:
        for name, value in (self.defaults | preset.state).items():
            if name in self.controls:
                self.controls[name].value = value
            else:
                setattr(self, name, deepcopy(value))

    def view(self) -> Hashable:
        """What `set_up` depends on, besides the preset. When this changes, it is called again."""
        return None

    @abstractmethod
    def set_up(self, figure: Figure) -> None:
        """Make the axes, fix their limits, and draw what holds still."""

    @abstractmethod
    def draw(self, axes: list[Axes], readout: Readout) -> None:
        """Draw the present state and report on it. Raise `CannotDraw` if there is no result."""

    def grab(self, pointer: Pointer) -> Mover | None:
        """A drag begins here. Return what to do at each later position, if anything."""
        return None

    def tap(self, pointer: Pointer) -> None:  # noqa: B027 (a scene may ignore taps)
        """A click or a touch that did not move."""


def choice(description: str, labels: dict[str, str], kind: Any = widgets.Dropdown) -> Any:
    """A control that shows the labels, and whose value is a key."""
    return kind(description=description, options=[(label, key) for key, label in labels.items()])


toggles = partial(choice, kind=widgets.ToggleButtons)


def step_buttons(slider: widgets.IntSlider) -> dict[str, Button]:
    def step(by: int) -> None:
        slider.value += by  # a slider keeps its value between its ends

    return {"back": ("◀ Back", partial(step, -1)), "forward": ("Forward ▶", partial(step, 1))}
