"""How soon a lesson's maths shows, and what the lesson weighs: `python -m benchmarks.reading`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median

from mkdocs.config import load_config
from playwright.sync_api import Browser, Page

from fisherlab.browser import chromium
from fisherlab.course import LANGUAGES, Course, language_prefix
from fisherlab.errors import choose
from fisherlab.site.build import build_site, scratch_folder
from fisherlab.site.sources import lessons_of

from .serving import serve
from .usual_site import build_usual_site

RUNS = 3
DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
# One clock stops at the first frame after all the maths is laid out in its final font. The other
# stops sooner if the top of the page, so set, fills the screen before that. MathJax's never does.
WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => (shift += each.value)))
  .observe({ type: "layout-shift", buffered: true });
window.mathsVisible = (async () => {
  const opening = () => document.documentElement.matches(".opening");
  const loading = () => [...document.fonts].filter((font) => font.status === "loading");
  // Each waits until a frame has been drawn: was it only the top, and did that fill the screen?
  const frame = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, opening())));
  const topFrame = () => new Promise((done) => requestAnimationFrame(() => {
    const reaches = (part) => part.getBoundingClientRect().bottom >= innerHeight;
    const fills = opening() && [...document.querySelectorAll("article > *")].some(reaches);
    const shown = fills && !loading().length;
    scheduler.postTask(() => done(shown), { priority: "user-blocking" }); // before the next frame
  }));
  const first = (async () => {
    do if (await topFrame()) return performance.now();
    while (opening());
    return Infinity;
  })();
  await new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
  if (window.MathJax) await MathJax.startup.promise;
  while (await frame());
  if (loading().length) await Promise.all(loading().map((font) => font.loaded)).then(frame);
  if (!document.querySelector("math, mjx-container")) throw new Error("no maths");
  const whole = performance.now();
  return [Math.min(await first, whole) / 1000, whole / 1000];
})();
"""
SCROLL = """async () => {
  for (let y = 0; y < document.body.scrollHeight; y += innerHeight) {
    scrollTo(0, y);
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


@contextmanager
def new_reader(browser: Browser, viewport: dict, slowdown: int) -> Iterator[Page]:
    """A tab with a cold cache, on the slow network."""
    with browser.new_page(viewport=viewport) as page:
        page.add_init_script(WATCH)
        inspector = page.context.new_cdp_session(page)
        inspector.send("Network.enable")
        inspector.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.wait_for_timeout(600)  # a new window keeps Chromium busy for a moment
        inspector.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield page


def timed(browser: Browser, url: str) -> tuple[float, ...]:
    """Seconds until the first screen, and until the whole page; the number of formulas."""
    with new_reader(browser, DESKTOP, slowdown=4) as page:
        page.goto(url, wait_until="commit")
        return *page.evaluate("mathsVisible"), page.locator("[data-tex], mjx-container").count()


def weighed(browser: Browser, url: str, viewport: dict) -> tuple[float, float]:
    """Kilobytes and layout shift, for a reader who scrolls to the end."""
    with new_reader(browser, viewport, slowdown=1) as page:
        requests, sizes = [], []
        page.on("request", lambda request: requests.append(request))
        page.goto(url)
        page.evaluate(SCROLL)
        while waiting := requests[len(sizes) :]:  # an explorer's script asks for its tables
            assert all(request.response().ok for request in waiting)
            sizes += [request.sizes() for request in waiting]
            page.wait_for_timeout(500)
        total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        return total / 1000, page.evaluate("shift")


def print_weights(browser: Browser, ours: str, lessons: list[str]) -> None:
    print("| Lesson | Language | kB | Layout shift |\n|---|---|--:|--:|")
    for lang, lesson in product(LANGUAGES, lessons):
        url = f"{ours}{language_prefix(lang)}{lesson}/"
        both = [weighed(browser, url, viewport) for viewport in (DESKTOP, PHONE)]
        weight, shift = map(max, zip(*both, strict=True))
        print(f"| {lesson} | {lang} | {weight:.0f} | {shift:.3f} |", flush=True)
    print()


def print_times(browser: Browser, ours: str, usual: str, lessons: list[str]) -> None:
    print(
        "| Lesson | Language | Formulas, usual and ours | Usual, s "
        "| First screen, s | Sooner | Whole page, s | Sooner |\n|---|---|--:|--:|--:|--:|--:|--:|"
    )
    ratios = []
    for lang, lesson in product(LANGUAGES, lessons):
        urls = f"{ours}{language_prefix(lang)}{lesson}/", f"{usual}{lang}/site/{lesson}/"
        runs = [timed(browser, urls[0]) + timed(browser, urls[1]) for _ in range(RUNS)]
        *mine, my_count, theirs, _, their_count = map(median, zip(*runs, strict=True))
        ratios.append([theirs / seconds for seconds in mine])
        cells = " | ".join(f"{seconds:.2f} | {theirs / seconds:.1f}×" for seconds in mine)
        row = f"| {lesson} | {lang} | {their_count}, {my_count} | {theirs:.1f} | {cells} |"
        print(row, flush=True)
    print()
    for name, each in zip(("First screen", "Whole page"), zip(*ratios, strict=True), strict=True):
        print(f"{name}: {geometric_mean(each):.1f}× (geometric mean), at worst {min(each):.1f}×.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--only", choices=("weight", "time"), help="only time needs idle cores")
    parser.add_argument("--keep", type=Path, help="a folder for both sites, built only if missing")
    options = parser.parse_args()
    course = Course.find()
    every = lessons_of(load_config(str(course.root / "mkdocs.yml")).nav or [])
    lessons = [choose("lesson", name, every) for name in options.lessons] or every
    with scratch_folder(course) as scratch:
        folder = (options.keep or scratch).resolve()
        if not (folder / "ours").exists():
            build_site(course, folder / "ours")
        for lang in LANGUAGES:
            if not (folder / "usual" / lang).exists():
                wanted = every if options.keep else lessons
                build_usual_site(course, folder / "usual" / lang, lang, wanted)
        with (
            serve(folder / "ours") as ours,
            serve(folder / "usual") as usual,
            chromium(shell=False) as browser,
        ):
            if options.only != "time":
                print_weights(browser, ours, lessons)
            if options.only != "weight":
                print_times(browser, ours, usual, lessons)


if __name__ == "__main__":
    main()
