"""A built page, cut into the pieces that a search can point at, as plain text."""

import re
from functools import cache

from lxml import etree, html

SKIPPED_TAGS = "pre script style form button svg annotation template noscript"
SKIPPED = (
    ".//@data-search-exclude/.. | .//@hidden/.. | .//@class[.='headerlink' or .='practice'"
    " or .='block hint' or .='block solution' or contains(., 'difficulty')"
    " or contains(., 'choices')]/.."
)
INLINE = {"a", "b", "code", "em", "i", "span", "strong", "sub", "sup", "wbr"}
RAISED = str.maketrans("0123456789+−n𝖳∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ*")
LOWERED = str.maketrans("0123456789ijkn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ")
# A script that Unicode has no small letters for lies between these, for search-box.js to set.
UP, DOWN, END = "\x01", "\x02", "\x03"
ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303", "˙": "\u0307"}

Passage = dict[str, str]
"""Its `id`, `title` and `text`, and the `heads` of the folds and boxes in it."""


@cache
def passages(markup: str) -> list[Passage]:
    tree = html.fragment_fromstring(markup, create_parent=True)
    etree.strip_elements(tree, *SKIPPED_TAGS.split(), with_tail=False)
    for element in tree.xpath(SKIPPED):
        element.drop_tree()
    found = [{"id": "top", "title": "", "heads": "", "text": ""}]
    _gather(tree, found[0], found)
    tidy = ({key: " ".join(text.split()) for key, text in each.items()} for each in found)
    return [each for each in tidy if each["title"]]


def _gather(element: html.HtmlElement, into: Passage, found: list[Passage]) -> Passage:
    """Add an element's text to a passage, and return the passage that what follows belongs to."""
    classes = element.get("class", "").split()
    if element.tag == "math":
        into["text"] += _linear(element)
    elif element.tag in ("h1", "h2", "h3") and element.get("id"):
        found.append(into := _passage(element.get("id"), element))
    elif "head" in classes:
        into["heads"] += f" {_text(element, skip='label')}"
    elif "equation" in classes and element.get("id"):
        formula, number = _text(element, skip="number"), element.find_class("number")[0].text
        into["text"] += f" {formula} "
        found.append({"id": element.get("id"), "title": number, "heads": "", "text": formula})
    elif element.get("id") and (labels := element.xpath("./*/a[@class='label']")):
        head = labels[0].getparent()
        found.append(own := _passage(element.get("id"), head))
        if head.tag == "figcaption":
            own["title"] = " ".join(_text(part) for part in head[:2])
            own["text"] = _text(head, skip="label").removeprefix(_text(head[1]))
        for child in element:
            if child is not head:
                _gather(child, own, found)
    elif isinstance(element.tag, str):
        into["text"] += element.text or ""
        for child in element:
            into = _gather(child, into, found)
            into["text"] += child.tail or ""
        into["text"] += "" if element.tag in INLINE else " "
    return into


def _passage(name: str, head: html.HtmlElement) -> Passage:
    return {"id": name, "title": _text(head), "heads": "", "text": ""}


def _text(element: html.HtmlElement, skip: str = "") -> str:
    if element.tag == "math":
        return _linear(element)
    children = (child for child in element if isinstance(child.tag, str))
    parts = (("" if skip in each.classes else _text(each)) + (each.tail or "") for each in children)
    return (element.text or "") + "".join(parts)


def _linear(node: html.HtmlElement) -> str:
    """MathML on one line, as someone would type it: √(θ(1−θ)/n)."""
    parts = [_linear(child) for child in node]
    match node.tag, parts:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mover", [base, accent] if len(accent) == 1:
            return base + ACCENTS.get(accent, accent.replace("\u0332", "\u0304"))
        case (("msup" | "mover"), [base, above]):
            return base + _script(above, RAISED, UP)
        case (("msub" | "munder"), [base, below]):
            return base + _script(below, LOWERED, DOWN)
        case (("msubsup" | "munderover"), [base, below, above]):
            return base + _script(below, LOWERED, DOWN) + _script(above, RAISED, UP)
        case "mtable", _:
            return "; ".join(parts)
        case "mtr", _:
            return " ".join(parts)
        case "math", _:  # an invisible operator is a space in "log x", but not in "Var(X)"
            return re.sub(r"[\u2061-\u2064]([(\[]?)", lambda gap: gap[1] or " ", "".join(parts))
    text = (node.text or "") + "".join(parts)
    return f" {text} " if node.tag == "mo" and text in "=≈≤≥<>→∝∼≠" else text


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|.[^\x00-\x7f−]?", text) else f"({text})"


def _script(text: str, table: dict[int, int], mark: str) -> str:
    small = all(ord(character) in table or character in "′″" for character in text)
    return text.translate(table) if small else mark + text + END
