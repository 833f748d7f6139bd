"""The demos in real JupyterLab, in Chromium, on loopback."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from helpers import demos
from scripts import lessons
from tests.support import browser
from tests.support.gestures import place


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not browser.find_chromium():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("No Chromium was found. Put it on the PATH, or set CHROMIUM to its location.")
    return shutil.copytree(lessons.FOLDER, tmp_path_factory.mktemp("lab") / "notebooks")


@pytest.fixture(scope="module")
def url(folder):
    with browser.jupyterlab(folder) as address:
        yield address


@pytest.fixture
def page(url):
    with browser.chromium_page(has_touch=True) as page:
        yield page


def number(demo, name):
    return demo.locator("tr", has=demo.page.get_by_role("rowheader", name=name)).locator("td")


def test_only_a_support_vector_moves_the_margin(page, url):
    twin = demos.svm_playground()
    X, model = twin.scene.X, twin.scene.model
    plain, support = X[model.decision_function(X).argmax()], X[model.support[0]]
    browser.run_all(page, url.format("00_start_here.ipynb"))
    demo = page.locator(".course-demo")
    margin, image = number(demo, "Margin"), demo.locator("img")
    expect(margin).to_have_text(f"{model.margin:.4g}")
    expect(image).to_have_attribute("alt", twin.canvas.alt)

    before = image.get_attribute("src")
    browser.drag(demo, place(twin, plain), place(twin, plain + [1.5, 0]))
    expect(image).not_to_have_attribute("src", before)
    # Gestures arrive in order, so once this tap has shown, the whole drag has too.
    page.touchscreen.tap(*browser.on_screen(demo, place(twin, [5.5, -1])))
    expect(number(demo, "Support vectors")).to_contain_text(f"of {len(X) + 1}")
    expect(margin).to_have_text(f"{model.margin:.4g}")

    browser.drag(demo, place(twin, support), place(twin, 0.6 * support))
    expect(margin).not_to_have_text(f"{model.margin:.4g}")
    demo.get_by_role("button", name="Reset").click()
    expect(margin).to_have_text(f"{model.margin:.4g}")

    touch = page.context.new_cdp_session(page)
    for kind, scale in [("touchStart", 1), ("touchMove", 0.8), ("touchMove", 0.6)]:
        x, y = browser.on_screen(demo, place(twin, scale * support))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(margin).not_to_have_text(f"{model.margin:.4g}")


def test_adaboost_has_no_mistake_at_round_three(page, url):
    browser.run_all(page, url.format("05_adaboost.ipynb"))
    demo = page.locator(".course-demo").first
    expect(number(demo, "Mistakes")).to_have_text("2 of 8")
    demo.get_by_role("button", name="Forward").click(click_count=2)
    expect(number(demo, "Stump 3")).to_have_text("always +1")
    expect(number(demo, "Mistakes")).to_have_text("0 of 8")
    expect(page.locator("mjx-merror, [data-mime-type$='stderr']")).to_have_count(0)


def test_every_demo_draws_and_fits_a_laptop_and_typed_text_stays_text(page, url, folder):
    cells = ["from helpers import demos", *(f"demos.{name}()" for name in demos.__all__)]
    browser.write_notebook(folder / "all.ipynb", cells)
    browser.run_all(page, url.format("all.ipynb"))
    expect(page.locator(".course-demo img")).to_have_count(len(demos.__all__))
    room = page.locator(".jp-NotebookPanel-notebook").bounding_box()
    for demo in page.locator(".course-demo").all():
        expect(demo.locator("img")).to_have_js_property("naturalWidth", 1160)
        assert demo.bounding_box()["height"] < room["height"] - 100

    demo = page.locator(".course-demo").nth(demos.__all__.index("shared_substrings"))
    demo.get_by_role("textbox").first.fill("<b>$x$</b> \\(y\\)")
    expect(demo.locator(".course-typed").first).to_have_text("x = <b>$x$</b> \\(y\\)")
