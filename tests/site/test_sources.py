"""The two languages agree, and the code that they show is true."""

import doctest
import re

import pytest
from support import COURSE

from fisherlab.course import LANGUAGES

ENGLISH = COURSE.docs / "en"
PAGES = sorted(path.relative_to(ENGLISH).as_posix() for path in ENGLISH.rglob("*.md"))
IN_ORDER = {
    "heading": r"^(#+) .*(\{#.*\})",
    "block": r"^::: *([^|\n]*?) *(?:\||$)",
    "display": r"(?s)\$\$(.*?)\$\$",
    "directive": r"^@(?!ref)(\w+\([^|)]*)",
    "python": r"(?s)```py(?:con|thon)\n(.*?)```",
}
# A sentence may put these in another order, or repeat one.
ANYWHERE = {
    "value": r"@\{.*?\}",
    "reference": r"@ref\(.*?\)",
    "link": r"\]\(([^)]*)\)",
}


def read(lang, page):
    return (COURSE.docs / lang / page).read_text(encoding="utf-8")


def skeleton(text):
    def found(pattern):
        return ["".join("".join(match).split()) for match in re.findall(pattern, text, re.M)]

    ordered = {kind: found(pattern) for kind, pattern in IN_ORDER.items()}
    return ordered | {kind: sorted(set(found(pattern))) for kind, pattern in ANYWHERE.items()}


@pytest.mark.parametrize("page", PAGES)
def test_both_languages_have_the_same_skeleton(page):
    english, chinese = (skeleton(read(lang, page)) for lang in LANGUAGES)
    for kind in english:
        assert english[kind] == chinese[kind], kind


@pytest.mark.parametrize(
    "edit",
    ["\n## More {#more}\n", "\n$$x$$\n", "\n@figure(other)\n", "@{more:.1f}", "\n::: proof\n"],
)
def test_a_change_to_one_language_changes_its_skeleton(edit):
    assert skeleton(read("en", "score.md") + edit) != skeleton(read("zh-TW", "score.md"))


@pytest.mark.parametrize(
    "page", [page for page in [*PAGES, "../../README.md"] if "```pycon" in read("en", page)]
)
def test_code_gives_the_output_shown(page):
    """Each block by itself, as a reader copies it."""
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    for code in re.findall(r"(?s)```pycon\n(.*?)```", read("en", page)):
        examples = doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
        outcome = doctest.DocTestRunner(optionflags=flags).run(examples)
        assert outcome.attempted and not outcome.failed
