"""A PDF's tags for screen readers, without those that say nothing.

Chromium gives every run of text, and every part of a formula, a numbered mark on its page and a
`NonStruct` element. Such an element has no meaning of its own, yet they are a fifth of the file.
"""

import re
from collections.abc import Iterator
from typing import Any

from pikepdf import Array, Dictionary, Name, NumberTree, Pdf

BARE = {"/Type", "/S", "/P", "/K", "/Pg"}
NEXT_MARK = re.compile(rb"EMC\n/\w+ <</MCID (\d+) >>BDC\n")  # they are numbered in order


def flatten_tags(pdf: Pdf) -> None:
    """Give their contents to their parents, and join the marks that then follow each other."""
    if root := pdf.Root.get("/StructTreeRoot"):
        marks = {page.obj.objgen: _Marks(page.Contents.read_bytes()) for page in pdf.pages}
        _flatten(root.K, NumberTree(root.ParentTree), marks)
        for page in pdf.pages:
            page.Contents.write(marks[page.obj.objgen].content())


class _Marks:
    """A page's content, in which a mark can become a part of the one before."""

    def __init__(self, content: bytes) -> None:
        self._content, self.joined = content, set[int]()
        pieces = NEXT_MARK.split(content)
        pairs = zip(pieces[:-1:2], pieces[1::2], strict=True)
        self.joinable = {int(mark) for before, mark in pairs if b"/Artifact" not in before}

    def content(self) -> bytes:
        return NEXT_MARK.sub(lambda at: b"" if int(at[1]) in self.joined else at[0], self._content)


def _flatten(element: Any, owners: Any, marks: dict[tuple[int, int], _Marks]) -> None:
    """`owners` leads back from a link, or from a page's marks, to their element."""
    kids, last = list[Any](), None
    for kid, page in _contents(element):
        previous, last = last, None
        if isinstance(kid, int):
            owners[page.StructParents][kid], last = element, (page.objgen, kid)
            if previous == (page.objgen, kid - 1) and kid in marks[page.objgen].joinable:
                marks[page.objgen].joined.add(kid)
                continue
            if "/Pg" not in element:
                element.Pg = page
            if element.Pg.objgen != page.objgen:
                kid = Dictionary(Type=Name.MCR, Pg=page, MCID=kid)
        elif "/Obj" in kid:
            owners[kid.Obj.StructParent] = element
        else:
            kid.P = element
            _flatten(kid, owners, marks)
        kids.append(kid)
    element.K = Array(kids)


def _contents(element: Any) -> Iterator[tuple[Any, Any]]:
    """Each mark's number with its page, each link, and each element that has a meaning."""
    kids, page = element.get("/K", []), element.get("/Pg")
    for kid in kids if isinstance(kids, Array | list) else [kids]:
        if isinstance(kid, int):
            yield kid, page
        elif "/MCID" in (keys := kid.keys()):
            yield kid.MCID, kid.get("/Pg", page)
        elif keys <= BARE and kid["/S"] == Name.NonStruct:
            yield from _contents(kid)
        else:
            yield kid, page
