"""The build explorer in Chromium, against the Normal's formulas at σ² = 4."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

PAGE = "explore/build/"
VARIANCE, TRUTH = 4, 10


def labelled(explorer, start):
    """The number that ends a label of the picture."""
    (text,) = (text for text in explorer.labels() if text.startswith(start))
    return float(text.split()[-1].replace("−", "-"))


def test_each_step_has_one_sentence_and_one_action_on_one_phone_screen(visit):
    explorer = visit("zh-TW/" + PAGE, viewport={"width": 360, "height": 600})
    page, first = explorer.page, explorer.picture()
    for _ in range(8):
        sentence = page.locator(".prompts p").filter(visible=True)
        action = page.locator(".task :is(button, [type=range])").filter(visible=True)
        assert sentence.inner_text().count("。") == 1
        for part in sentence, page.locator(".picture"), action, page.locator(".onward"):
            expect(part).to_be_in_viewport(ratio=0.99)
        before = explorer.picture()
        action.press("End" if action.get_attribute("type") == "range" else "Enter")
        assert explorer.wait().picture() != before or explorer.state()["step"] in "35"
        page.locator(".onward").click()
        assert explorer.wait().picture() != before
    assert explorer.picture() == first


def test_the_score_is_the_slope_of_the_curve(visit):
    explorer = visit(PAGE, {"step": 3, "reading": 5})
    x = labelled(explorer, "reading")
    for guess, way in (4, "right"), (15.5, "left"):
        explorer.type(guess=guess)
        assert labelled(explorer, f"pulls {way}") == pytest.approx((x - guess) / VARIANCE, abs=0.02)


def test_the_information_is_named_only_at_the_truth(visit):
    explorer = visit(PAGE, {"step": 5})
    assert "on average, pulled right" in explorer.labels()
    assert not [text for text in explorer.labels() if "I₁" in text]
    explorer.drag(
        explorer.centre(".picture"),
        explorer.centre(".truth.dotted")[0] - explorer.centre(".picture")[0] + 6,
    )
    assert explorer.value("guess") == TRUTH
    assert labelled(explorer, "variance I₁") == 1 / VARIANCE


@pytest.mark.parametrize("n", [1, 7, 50])
def test_the_triangle_turns_one_variance_into_the_other(visit, n):
    explorer = visit(PAGE, {"step": 8, "size": n, "miss": -1.5})
    error = -1.5 * np.sqrt(VARIANCE / n)
    assert labelled(explorer, "error") == pytest.approx(error, abs=0.006)
    assert labelled(explorer, "height") == pytest.approx(error / VARIANCE, abs=0.0006)
    assert labelled(explorer, "slope") == -1 / VARIANCE
    assert labelled(explorer, "variance I₁/n") == pytest.approx(1 / VARIANCE / n, rel=0.005)
    explorer.shows(dataVariance=VARIANCE, information=1 / VARIANCE, estimateVariance=VARIANCE / n)
    # The slider's thumb is under the corner of the triangle.
    box = explorer.control("miss").bounding_box()
    thumb = box["x"] + 12 + (box["width"] - 24) * (2.4 - 1.5) / 4.8
    assert explorer.centre("circle.estimate")[0] == pytest.approx(thumb, abs=1)


def test_each_estimate_lies_where_its_line_crosses_zero(visit):
    page = visit(PAGE, {"step": 7}).page
    outlines = page.eval_on_selector_all(
        ".trace", "all => all.map((line) => line.getAttribute('d'))"
    )
    x1, y1, x2, y2 = np.array([re.findall(r"-?[\d.]+", each) for each in outlines], float).T
    beads = page.eval_on_selector_all(
        ".estimate .beads", "all => all.map((dots) => dots.getAttribute('d')).join()"
    )
    x, y = np.array(re.findall(r"M([\d.]+) ([\d.]+)", beads), float).T
    assert len(x) == 40
    crossings = x1 + (x2 - x1) * (y[0] - y1) / (y2 - y1)
    assert np.ptp(y) == 0
    assert np.sort(x) == pytest.approx(np.sort(crossings), abs=0.3)


def test_motion_passes_through_pictures_and_ends_on_that_of_the_address(visit):
    explorer = visit(PAGE, {"step": 6}, reduced_motion="no-preference")
    count = """window.seen = 0;
        new MutationObserver(() => seen++)
            .observe(document.querySelector(".front"), {attributes: true, subtree: true})
    """
    explorer.page.evaluate(count)
    explorer.press("Next")
    assert explorer.page.evaluate("seen") > 2

    still = visit(PAGE, {"step": 6})
    still.page.evaluate(count)
    still.press("Next")
    assert still.page.evaluate("seen") == 1
    assert still.picture() == explorer.picture()
