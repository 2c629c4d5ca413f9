"""Every page, with its folds open: WCAG 2.2 AA by axe-core, and nothing wider than its medium."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from support import COURSE

from fisherlab.course import LANGUAGES, language_prefix
from fisherlab.release.printer import TEXT_WIDTH, TOO_WIDE

ADDRESSES = [
    language_prefix(lang)
    + f"{path.relative_to(COURSE.docs / lang).with_suffix('').as_posix()}/".removesuffix("index/")
    for lang in LANGUAGES
    for path in sorted((COURSE.docs / lang).rglob("*.md"))
]
OPEN_EVERYTHING = """async () => {
    const still = document.head.appendChild(document.createElement("style"));
    still.textContent = "*, ::before, ::after { transition: none !important }";
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    await document.fonts.ready;
    for (const _ of "ab") await new Promise(requestAnimationFrame);
}"""
# Contrast is four fifths of axe's work. Once a text has passed, so has any of the same colour and
# type that flows in the same backdrop: the nearest box that paints, fades or is placed by hand.
VIOLATIONS = """async () => {
    const { evaluate } = (window.contrast ??= { ...axe._audit.checks["color-contrast"] });
    const backdrops = new Map();
    const backdropOf = (node) => {
        if (!backdrops.has(node)) {
            const { backgroundColor, backgroundImage, opacity, position } = getComputedStyle(node);
            const paint = [backgroundColor, backgroundImage, opacity, position].join();
            const clear = paint === "rgba(0, 0, 0, 0),none,1,static" && node.parentElement;
            backdrops.set(node, clear ? backdropOf(node.parentElement) : new Set());
        }
        return backdrops.get(node);
    };
    axe.configure({ checks: [{ id: "color-contrast", evaluate(node, ...rest) {
        const { webkitTextFillColor, fontSize, fontWeight, textShadow } = getComputedStyle(node);
        const look = [webkitTextFillColor, fontSize, fontWeight, textShadow].join();
        if (backdropOf(node).has(look)) return true;
        const passes = evaluate.call(this, node, ...rest);
        if (passes && axe.commons.dom.isVisibleOnScreen(node)) backdropOf(node).add(look);
        return passes;
    } }] });
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, reporter: "no-passes" });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""


def violations(page):
    page.evaluate(OPEN_EVERYTHING)
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=AXE_SCRIPT)
    return page.evaluate(VIOLATIONS)


def test_no_page_is_left_out(pages):
    assert sorted(ADDRESSES) == sorted(pages)


@pytest.mark.parametrize("address", ADDRESSES)
def test_it_reads_on_a_phone_on_a_desk_and_on_paper(visit, address):
    page = visit(address, color_scheme="dark", viewport={"width": 360, "height": 800})
    for scheme, width in (("dark", 360), ("light", 1300)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert violations(page) == [], scheme
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.emulate_media(media="print")
    page.set_viewport_size({"width": TEXT_WIDTH, "height": 1000})
    assert page.evaluate(TOO_WIDE) == []


def test_one_faint_text_among_clear_ones_is_found(browser):
    faint = [
        '<p style="color: #aaa">faint ink</p>',
        '<p style="background: #222">dark ground</p>',
        '<p style="opacity: 0.3">faded</p>',
        '<p style="position: absolute; top: 300px">over a dark box</p>',
        '<p style="color: #888">small grey</p>',
    ]
    with browser.new_page() as page:
        page.set_content(f"""<html lang="en"><title>Texts</title><p>clear</p>
            <p style="color: #888; font-size: 40px">large grey</p>
            <div style="position: absolute; inset: 290px 0 0; background: #222"></div>
            {"".join(faint)}""")
        assert violations(page) == [["color-contrast", each] for each in faint]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_search_results_can_be_read(visit, scheme):
    page = visit("score/", color_scheme=scheme)
    page.keyboard.type("/variance")
    page.locator(".search li").first.wait_for()
    assert violations(page) == []
