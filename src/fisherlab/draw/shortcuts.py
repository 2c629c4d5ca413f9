"""Sparing matplotlib the work that it repeats for every pass, format and figure.

These stand in for private parts of it, so they apply only to the release that they were written
for. Another release draws the same pictures more slowly.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch
from weakref import WeakKeyDictionary

import matplotlib as mpl
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from matplotlib.axis import Axis
from matplotlib.backends.backend_pdf import PdfFile, Verbatim
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text

RELEASE = (3, 11)
POINTS, DPI = 100, 72  # as matplotlib sets a formula for an SVG, which it then scales likewise

_parse = MathTextParser.parse
_text_layouts: dict[object, Any] = {}


@contextmanager
def shortcuts() -> Iterator[None]:
    """For saving a finished figure, whose axes will change only in their size."""
    with ExitStack() as stack:
        if mpl.__version_info__[:2] == RELEASE:
            for owner, name, wrap in (
                (MathTextParser, "parse", lambda _: _scaled_formula),
                (Text, "_get_layout", _once_for_each_text),
                (Axis, "_update_ticks", _once_for_each_size),
                (PdfFile, "pathOperations", _in_hundredths),
            ):
                stack.enter_context(patch.object(owner, name, wrap(getattr(owner, name))))
            subsetter = "matplotlib.backends._backend_pdf_ps.get_glyphs_subset"
            stack.enter_context(patch(subsetter, _font_subset))
        yield


@cache
def _formula(tex: str, font: FontProperties) -> Any:
    return _parse(MathTextParser("path"), tex, DPI, font)


def _scaled_formula(
    _: object, tex: str, dpi: float, prop: FontProperties, **_raster: object
) -> Any:
    font = prop.copy()
    font.set_size(POINTS)
    whole, size = _formula(tex, font), prop.get_size_in_points() / POINTS
    scale = size * dpi / DPI
    return whole._replace(
        width=scale * whole.width,
        height=scale * whole.height,
        depth=scale * whole.depth,
        glyphs=[
            (face, size * points, *codes, scale * x, scale * y)
            for face, points, *codes, x, y in whole.glyphs
        ],
        rects=[tuple(scale * length for length in rect) for rect in whole.rects],
    )


def _once_for_each_text(lay_out: Callable[..., Any]) -> Callable[..., Any]:
    def remembered(text: Any, renderer: object) -> Any:
        if text.get_wrap():
            return lay_out(text, renderer)
        alignment = (text._horizontalalignment, text._verticalalignment, text._multialignment)
        style = (hash(text._fontproperties), text._linespacing, text._parse_math)
        turn = (text.get_rotation(), text.get_rotation_mode())
        key = (text.get_text(), alignment, style, turn, text.figure.dpi, type(renderer))
        if key not in _text_layouts:
            _text_layouts[key] = lay_out(text, renderer)
        return _text_layouts[key]

    return remembered


def _once_for_each_size(update: Callable[..., Any]) -> Callable[..., Any]:
    latest: WeakKeyDictionary[Axis, tuple[object, Any]] = WeakKeyDictionary()

    def remembered(axis: Any) -> Any:
        key = (*axis.get_view_interval(), *axis.axes._position.bounds)
        if axis not in latest or latest[axis][0] != key:
            latest[axis] = (key, update(axis))
        return latest[axis][1]

    return remembered


def _in_hundredths(operations: Callable[..., Any]) -> object:
    """A PDF's paths come in millionths of a point, and the digits are half of their size."""

    def shortened(*arguments: Any, **options: Any) -> list[Verbatim]:
        [path] = operations(*arguments, **options)
        return [Verbatim(re.sub(rb"(\.\d\d)\d+", rb"\1", path.pdfRepr()))]

    return staticmethod(shortened)


_whole_font = cache(TTFont)


def _font_subset(path: str, indices: Iterable[int]) -> Any:
    """Some glyphs as a font. The usual way reads all 6,000 of the Chinese font for each PDF."""
    whole, kept = _whole_font(str(path)), sorted({0, *indices})
    names, outlines = whole.getGlyphNameMany(kept), {}
    for name in names:
        whole["glyf"][name].draw(pen := TTGlyphPen(), whole["glyf"])
        outlines[name] = pen.glyph()
    builder = FontBuilder(whole["head"].unitsPerEm)
    builder.updateHead(created=whole["head"].created, modified=whole["head"].modified)
    builder.setupGlyphOrder(names)
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: whole["hmtx"][name] for name in names})
    builder.setupHorizontalHeader(ascent=whole["hhea"].ascent, descent=whole["hhea"].descent)
    places = {index: place for place, index in enumerate(kept)}
    return nullcontext(SimpleNamespace(font=builder.font, glyph_index_map=places))
