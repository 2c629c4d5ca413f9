"""Search, as a reader uses it in a browser."""

import re
import tomllib
from pathlib import Path

import mini_course
import pytest
from playwright.sync_api import expect

from fisherlab.course import Course
from fisherlab.errors import BuildError
from fisherlab.site.build import build_into
from fisherlab.site.search import rewordings

PREFIXES = ("", "zh-TW/")
WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
CHINESE = {
    "likelihood": "似然 似然函数 概似函數 對數概似 极大似然估计 最大概似估計量 不變性",
    "score": "分數函數 得分函数 正規條件 分數函數的期望值",
    "information": "費雪資訊 費雪訊息 费希尔信息 什麼是費雪訊息量 Fisher信息 可加性 標準誤",
    "three-variances": "方差 變異數 漸近常態性 抽樣分配 相合性",
    "cramer-rao": "克拉美羅下界 Cramér-Rao下界 无偏估计 均方誤差",
    "sufficiency": "充分統計量 UMVUE 矩估计",
    "testing": "檢定力 备择假设",
    "lost-information": "删失 EM演算法",
    "design": "廣義線性模型",
    "error-bars": "置信区间 信賴區間怎麼算 似然比檢驗 觀測訊息量",
    "when-it-breaks": "三明治估計量 均勻分配 稳健标准误",
    "two-parameters": "費雪資訊矩陣 協方差矩陣 干擾參數",
    "geometry": "KL散度 相對熵 測地線 信息几何 KL散度與費雪訊息",
    "bayes": "Jeffreys先驗 後驗分配 贝叶斯",
    "machine-learning": "自然梯度下降 經驗費雪",
}
# Words that the glossary lacks, so that only the text of the lessons can find them.
CHINESE_PROSE = {"阻尼": "machine-learning", "彈性權重固化": "machine-learning", "瑕先驗": "bayes"}
ENGLISH = {
    "likelihood": "likelihood",
    "MLE": "likelihood",
    "score function": "score",
    "What is Fisher information?": "information",
    "variance of the score": "information",
    "asymptotic normality": "three-variances",
    "cramer rao": "cramer-rao",
    "CRLB": "cramer-rao",
    "standard errors": "information",
    "delta method": "error-bars",
    "sandwich": "when-it-breaks",
    "Fisher information matrix": "two-parameters",
    "Challenger": "two-parameters",
    "KL divergence": "geometry",
    "de Bruijn": "geometry",
    "improper prior": "bayes",
    "Adam": "machine-learning",
    "natural gradient": "machine-learning",
}
BY_QUERY = {query: lesson for lesson, queries in CHINESE.items() for query in queries.split()}


TYPE = """async (query) => {
    const dialog = document.querySelector("dialog"), box = dialog.querySelector("input");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    while (dialog.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done, 2));
    return [...dialog.querySelectorAll("a")].map((link) => link.href);
}"""


def opened(page, address):
    page.goto(address)
    page.locator(".open-search").click()
    return page


@pytest.fixture(scope="module")
def readers(browser, site_url):
    return {prefix: opened(browser.new_page(), f"{site_url}{prefix}about/") for prefix in PREFIXES}


@pytest.fixture
def search(readers, site_url):
    def search(prefix, query):
        """The results' addresses, best first, from the root of the reader's language."""
        links = readers[prefix].evaluate(TYPE, query)
        return [link.removeprefix(site_url + prefix) for link in links]

    return search


@pytest.mark.parametrize(
    ("prefix", "queries"),
    [
        ("zh-TW/", BY_QUERY),
        ("zh-TW/", CHINESE_PROSE),
        ("zh-TW/", {"MLE": "likelihood", "Fisher information": "information"}),
        ("", ENGLISH),
        ("", BY_QUERY),
    ],
    ids=["zh", "zh prose", "en on zh", "en", "zh on en"],
)
def test_a_term_leads_to_its_lesson_or_to_a_short_answer(search, prefix, queries):
    found = {query: [link.split("/")[0] for link in search(prefix, query)] for query in queries}
    lessons = {query: next(filter("questions".__ne__, found[query][:3]), None) for query in queries}
    assert lessons == queries


@pytest.mark.parametrize("prefix", PREFIXES)
def test_each_of_our_own_questions_finds_its_answer_first(search, pages, prefix):
    headings = pages[f"{prefix}questions/"].xpath("//article//h3")
    questions = {f"questions/#{each.get('id')}": each.text for each in headings}
    assert len(questions) >= 130
    assert [text for place, text in questions.items() if search(prefix, text)[:1] != [place]] == []


@pytest.mark.parametrize(("prefix", "lang"), [("", "en"), ("zh-TW/", "zh-TW")])
def test_nine_in_ten_loose_wordings_are_answered_in_the_first_three(search, prefix, lang):
    missed = {
        query: found
        for query, wanted in WORDINGS[lang].items()
        if not re.search(wanted, " ".join(found := search(prefix, query)[:3]))
    }
    assert len(missed) <= len(WORDINGS[lang]) / 10, missed


@pytest.mark.parametrize(
    ("prefix", "query", "wanted"),
    [
        ("", "Cramer", "cramer-rao/"),
        ("", "liklihood", "likelihood/"),
        ("", "optimizer", "machine-learning/|q-.*hessian"),
        ("", "Rao-Blackwell", "sufficiency/#.*rao-blackwell"),
        ("", "Theorem 2.1", "score/#thm-zero-mean"),
        ("", "(2.1)", "score/#eq-score"),
        ("", "lesson 3", "information/#top"),
        ("zh-TW/", "定理２．１", "score/#thm-zero-mean"),
        ("zh-TW/", "矩阵", "matri"),
        ("zh-TW/", "硬幣", "coin"),
        ("zh-TW/", "d′", "q-d-prime"),
    ],
)
def test_the_first_result(search, prefix, query, wanted):
    assert re.search(wanted, search(prefix, query)[0])


def test_a_rewording_finds_its_answer_and_is_not_shown(search, readers):
    assert search("", "just noticeable difference in psychophysics")[0] == "questions/#q-d-prime"
    expect(readers[""].locator(".search li").first).not_to_contain_text("psychophysics")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('[questions.q-won]\nen = ["a"]', "questions: unknown id 'q-won'"),
        ('[question.q-one]\nen = ["a"]', "unknown page 'question'"),
        ('[questions.q-one]\nen = "a"', "questions.q-one: en must be a list"),
        ('[questions.q-one]\nzh-TW = ["a"]', "questions.q-one: en must be a list"),
    ],
)
def test_a_faulty_rewording_is_named(tmp_path, entry, cause):
    (tmp_path / "docs").mkdir()
    (tmp_path / rewordings.SOURCE).write_text(entry, encoding="utf-8")
    with pytest.raises(BuildError, match=f"docs/rewordings.toml: {cause}"):
        rewordings.read(Course(tmp_path), "en", {"questions": [{"id": "q-one"}]}, whole=True)


def test_a_small_word_is_not_the_start_of_a_name(search):
    assert search("", "be") == []


def test_an_excerpt_shows_its_formulas(search, readers):
    search("", "What does the score mean?")
    expect(readers[""].locator(".search li").first).to_contain_text("It equals L′/L, a relative")
    search("", "(3.3)")
    identity = readers[""].locator(".search li span").first
    expect(identity).to_contain_text("Varθ[s(θ;X)] = −Eθ[ℓ″(θ;X)]")
    expect(identity.locator("sub")).to_have_text(["θ", "θ"])


@pytest.mark.parametrize(
    "query",
    ["qqqzzz", "<img src=x onerror=alert(1)>", "a:b ~^*", "\\", "的", "constructor", "x" * 300],
)
def test_an_odd_query_does_not_upset_the_next(search, readers, query):
    search("", query)
    assert readers[""].locator(".search li img").count() == 0
    assert search("", "score")[0].startswith("score/")


def test_it_works_by_keyboard_and_loads_nothing_until_it_is_opened(visit):
    page = visit("about/")
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('search'))"
    assert not page.evaluate(loaded)
    page.keyboard.type("/delta method")
    expect(page.locator(".search li").first).to_contain_text("delta method", timeout=60_000)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/error-bars/#*delta*")


def test_search_works_from_disk(browser, tmp_path):
    course = mini_course.make(tmp_path / "course")
    mini_course.edit(course, "docs/glossary.toml", '"three-variances"', '"lines#thm-line"')
    build_into(course, tmp_path / "site", offline=True)
    for folder in (tmp_path / "site", tmp_path / "site/zh-TW"):
        page = opened(browser.new_page(offline=True), (folder / "index.html").as_uri())
        theorem = (folder / "lines.html").as_uri() + "#thm-line"
        assert page.evaluate(TYPE, "straight") == page.evaluate(TYPE, "方差") == [theorem]
