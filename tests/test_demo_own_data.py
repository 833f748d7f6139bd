"""A user's points are legible in any units and in a crowd, and C matters for them."""

import re

import numpy as np
import pytest

from helpers import datasets, demos
from tests.support import oracles
from tests.support.gestures import tap
from tests.support.looking import ringed, sketch
from tests.support.playing import choose, labels, number_in, shown, table, value, words

pytestmark = pytest.mark.filterwarnings("error")
UNIT, SIGNS = datasets.blobs(n=30, distance=6)
UNIT = (UNIT - UNIT.min(axis=0)) / np.ptp(UNIT, axis=0)
DATA = {
    "hours and scores": (UNIT * [8, 68] + [0, 25], SIGNS),
    "prices and areas": (UNIT * [7e5, 180] + [1e5, 40], SIGNS),
    "a crowd": datasets.blobs(n=200, distance=7),
}
LESSONS_4_AND_5 = [
    "beat_the_svm",
    "svm_playground",
    "pick_the_supports",
    "active_set_steps",
    "adaboost_steps",
    "be_the_weak_learner",
]


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("name", LESSONS_4_AND_5)
def test_the_points_fill_the_picture_and_no_title_is_cut_off(name, data):
    figure = getattr(demos, name)(*DATA[data])._picture().figure
    assert (np.ptp(DATA[data][0], axis=0) / figure.axes[0].viewLim.size > 0.5).all()
    for ax in figure.axes:
        for text in filter(
            lambda text: text.get_text(), [ax.title, ax.xaxis.label, ax.yaxis.label]
        ):
            low, high = text.get_window_extent().get_points()
            assert (low >= 0).all() and (high <= figure.bbox.size).all()


def test_each_position_of_c_gives_another_line_on_areas_against_prices():
    rng = np.random.default_rng(0)
    area, premium = rng.uniform(40, 220, 40), rng.normal(0, 6e4, 40)
    X, y = np.c_[area, 3000 * area + premium], np.sign(premium + rng.normal(0, 3e4, 40))
    demo = demos.svm_playground(X, y)
    lines = {shown(choose(demo, C=C), "w") for C in labels(demo.scene.controls["C"])[:-1]}
    assert len(lines) >= 11
    assert labels(demos.active_set_steps(X, y).scene.controls["C"]) == labels(
        demo.scene.controls["C"]
    )


def test_the_range_of_c_reaches_the_small_column_under_a_polynomial_kernel():
    area, price = np.random.default_rng(0).uniform([40, 1e5], [220, 8e5], (30, 2)).T
    demo = choose(demos.svm_playground(np.c_[area, price], area > 130), kernel="degree 2")
    least, *_, most, _ = labels(demo.scene.controls["C"])
    assert value(choose(demo, C=least), "Mistakes") > 5
    assert value(choose(demo, C=most), "Mistakes") == 0


def test_columns_of_unlike_scale_are_also_offered_standardised():
    X, y = DATA["hours and scores"]
    demo = choose(demos.svm_playground(X, y), "Yours, standardised")
    due = 1 / oracles.Svm((X - X.mean(axis=0)) / X.std(axis=0), y).norm
    assert value(demo, "Margin 1/‖w‖") == pytest.approx(due, rel=1e-3)


def assert_named_points_are_numbered(demo):
    sentences = " ".join(re.findall(r"[Pp]oints? (\d+(?:, \d+)*)", words(demo)))
    listed = [row[0] for row in table(demo.readout.value) if "more" not in row[0]]
    drawn = {text.get_text() for text in sketch(demo)[0].texts}
    assert sentences and {*re.findall(r"\d+", sentences), *listed} <= drawn


def test_in_a_crowd_each_point_that_is_named_has_its_number_drawn():
    X, y = DATA["a crowd"]
    demo = demos.pick_the_supports(X, y)
    tap(demo, X[0])
    tap(demo, X[1])
    assert_named_points_are_numbered(demo)


def test_the_solvers_table_leaves_out_only_points_at_c():
    X, y = datasets.blobs(n=40, distance=1)
    demo = choose(demos.active_set_steps(X, y), C="1")
    for step in (25, 31, 37):
        rows = table(choose(demo, step=step).readout.value)
        assert "more" in rows[-1][0] and number_in(rows[-1][2]) == 1
        assert {str(i + 1) for i in ringed(sketch(demo)[0], X)} <= {row[0] for row in rows}
        assert_named_points_are_numbered(demo)
