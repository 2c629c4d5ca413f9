"""A page draws its top first. That must cost the reader neither a place nor a word."""

import pytest
from playwright.sync_api import expect

# Each frame's count of formulas, and where the last paragraph on the screen lies.
FRAMES = """window.drawn = [];
requestAnimationFrame(function note() {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .map((each) => each.getBoundingClientRect()).filter((box) => box.width);
  const last = boxes("article > p").findLast((box) => box.top < innerHeight);
  if (last) drawn.push({ formulas: boxes("article > p math").length, last: last?.toJSON() });
  if (drawn.length < 5) requestAnimationFrame(note);
});"""


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_the_top_comes_first_and_stays_where_it_is(page, site_url):
    page.add_init_script(FRAMES)
    page.route("**/site.js", lambda _: None)  # it never comes, so the page never finishes loading
    page.goto(site_url + "normal-example/", wait_until="commit")
    page.wait_for_function("drawn.length === 5")
    expect(page.locator("#cite")).to_be_visible()
    first, *_, last = page.evaluate("drawn")
    assert 0 < first["formulas"] < last["formulas"] == page.locator("article > p math").count()
    assert first["last"] == last["last"]


@pytest.mark.parametrize("place", ["#cite", "#:~:text=Cite%20this%20page"])
def test_a_link_to_the_far_end_arrives_there(page, site_url, place):
    page.goto(f"{site_url}score/{place}")
    expect(page.locator("#cite")).to_be_in_viewport()


def test_reloading_and_going_back_keep_the_place(page, site_url):
    page.goto(site_url + "score/")
    page.evaluate("scrollTo(0, 5000)")
    page.reload()
    page.wait_for_function("scrollY === 5000")
    page.goto(site_url + "about/")
    page.go_back()
    page.wait_for_function("scrollY === 5000")


@pytest.mark.parametrize(
    ("file", "fails"), [("site.css", True), ("maths.woff2", True), ("maths.woff2", False)]
)
def test_it_can_be_read_if_a_file_fails_or_hangs(page, site_url, file, fails):
    page.route("**/site.js", lambda _: None)
    page.route(f"**/{file}", lambda route: route.abort() if fails else None)
    page.goto(site_url + "score/", wait_until="commit")
    expect(page.locator("#thm-zero-mean")).to_be_visible()


def test_the_chosen_colours_are_there_from_the_first_frame(page, site_url):
    page.add_init_script("""localStorage.fisherlabColours = "slate";
        window.first = new Promise(requestAnimationFrame)
          .then(() => getComputedStyle(document.body).colorScheme);""")
    page.goto(site_url + "score/")
    assert page.evaluate("first") == "dark"
