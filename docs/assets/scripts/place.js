// Where the reader is: the list of contents shows it, and the language switch keeps it.
{
  const READING_LINE = 72; // pixels from the top: just under where a link's target comes to rest
  const topOf = (element) => element.getBoundingClientRect().top;

  const contents = [...document.querySelectorAll(".toc a")];
  const markSection = () => {
    const passed = (link) => topOf(document.getElementById(link.hash.slice(1))) < innerHeight / 3;
    const current = contents.findLast(passed);
    for (const link of contents) link.ariaCurrent = link === current ? "location" : null;
  };
  addEventListener("scroll", markSection, { passive: true });
  requestAnimationFrame(() => scrollY && markSection()); // the jump to an anchor may be over already

  // Both languages have the same ids, so a place is the last id passed and the share of the way to the next.
  const landmarks = () =>
    [...document.querySelectorAll("article :is(h1, h2, h3, figure, .block, .equation, dt)[id]")].filter(
      (mark) => !mark.parentElement.closest("details:not([open])"),
    );
  const stretchAfter = (mark) => {
    const next = landmarks().find((other) => topOf(other) > topOf(mark));
    return (next ? topOf(next) : mark.closest("article").getBoundingClientRect().bottom) - topOf(mark);
  };
  const place = () => {
    const linked = document.getElementById(location.hash.slice(1));
    if (linked && topOf(linked) >= 0 && topOf(linked) < innerHeight) return { id: linked.id, share: 0 };
    if (scrollY === 0) return { id: "top", share: 0 };
    const mark = landmarks().findLast((each) => topOf(each) <= READING_LINE);
    return mark ? { id: mark.id, share: (READING_LINE - topOf(mark)) / stretchAfter(mark) } : { id: "top", share: 0 };
  };

  // An explorer changes the address without an event, so the link is set just before each use.
  const link = document.querySelector("a.language-switch");
  for (const event of ["pointerdown", "focus", "click"]) {
    link?.addEventListener(event, () => {
      const { id, share } = place();
      Object.assign(link, { search: location.search, hash: id });
      try {
        if (event === "click") sessionStorage.fisherlabPlace = JSON.stringify({ href: link.href, share });
      } catch {
        // Without storage the other page opens at the id.
      }
    });
  }
  try {
    const { href, share } = JSON.parse(sessionStorage.fisherlabPlace ?? "{}");
    delete sessionStorage.fisherlabPlace;
    const mark = href === location.href && share && document.getElementById(location.hash.slice(1));
    const goOn = () => scrollBy(0, topOf(mark) - READING_LINE + share * stretchAfter(mark));
    // After the browser's own jump to the id.
    if (mark) addEventListener("load", () => requestAnimationFrame(goOn));
  } catch {
    // As above.
  }
}
