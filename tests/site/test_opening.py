"""An article waits for its font, and is laid out once. That must cost no place and no word."""

import pytest
from playwright.sync_api import expect

# What is laid out in the first frame that holds the article, and whenever `survey` is called.
FIRST_FRAME = """window.survey = () => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ contentVisibilityAuto: true }));
  const last = shown("article > p").findLast((p) => p.getBoundingClientRect().top < innerHeight);
  return { formulas: shown("math").length, last: last.getBoundingClientRect().toJSON() };
};
window.first = new Promise((done) => addEventListener("DOMContentLoaded", () => {
  new ResizeObserver(([box]) => box.contentRect.height && done(survey()))
    .observe(document.querySelector("article"));
}));"""


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


@pytest.mark.parametrize(("name", "height"), [("score/", 700), ("score/", 6000), ("", 900)])
def test_every_formula_comes_in_the_first_frame_and_nothing_moves(page, site_url, name, height):
    page.set_viewport_size({"width": 1280, "height": height})  # the taller ones reach an explorer
    page.add_init_script(FIRST_FRAME)
    page.route("**/site.js", lambda _: None)  # it never comes, so the page never finishes loading
    page.goto(site_url + name, wait_until="commit")
    first = page.evaluate("first")
    for explorer in page.locator(".fl-explorer").all():
        expect(explorer).to_have_css("content-visibility", "visible")
    assert first == page.evaluate("survey()")
    assert first["formulas"] == page.locator("math:not(details:not([open]) math)").count() + (
        page.locator("summary math:not(details:not([open]) details math)").count()
    )


def test_the_list_of_sections_marks_the_one_being_read(page, site_url):
    page.goto(site_url + "information/")
    sections = page.get_by_role("navigation", name="Table of contents")
    sections.get_by_role("link", name="Information adds").click()
    expect(page.locator("#additivity")).to_be_in_viewport()
    expect(sections.locator("[aria-current]")).to_have_text("Information adds")
    page.reload()
    expect(sections.locator("[aria-current]")).to_have_text("Information adds")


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
