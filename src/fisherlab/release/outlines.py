"""Real fonts in place of Chromium's Type 3 fonts.

Chromium draws each glyph of a PostScript-flavoured font, as Chinese and the maths font are, as a
separate little picture, and spreads them over hundreds of fonts. That is most of a Chinese PDF.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.t2CharStringPen import T2CharStringPen
from pikepdf import Dictionary, Name, Object, Pdf, Stream

EM = 1000
GLYPHS_IN_A_FONT = 255
SYMBOLIC = 4
# Chromium writes one operator to a line, and names a font alike on every page.
FONT_OR_TEXT = re.compile(rb"(/\w+) (\S+) Tf\n|<(\w+)> Tj\n")
FILLED_OUTLINE = re.compile(rb"[-\d. ]+ d1\n(?:[-\d. ]*[mlcyhf]\n)*")
CLOSING_LINE = re.compile(rb"(?m)(^(\S+ \S+) m\n(?:.*[lcy]\n)*?)\2 l\nh\n")  # a font implies it
MEANING = re.compile(rb"(?m)^<(\w\w)> (?:<(\w\w)> )?<(\w{4,})>$")
UNNORMALISED = str.maketrans("⺐⺒⺠⻑", "尢巳民長")  # radicals that NFKC leaves alone
CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <FF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class Glyph(NamedTuple):
    drawing: bytes
    scale: float
    text: str

    @property
    def width(self) -> int:
        return round(float(self.drawing.split(maxsplit=1)[0]) * self.scale)


def drawn_on(pdf: Pdf) -> list[Object]:
    """The pages, and the forms, which are drawings within a page."""
    streams = (each for each in pdf.objects if isinstance(each, Stream))
    forms = (each for each in streams if "/BBox" in each and "/Resources" in each)
    return [*(page.obj for page in pdf.pages), *forms]


def gather_into_fonts(pdf: Pdf) -> None:
    drawn = drawn_on(pdf)
    contents = {each.objgen: each.get("/Contents", each) for each in drawn}
    fonts = {
        name.encode(): font
        for each in drawn
        for name, font in each.Resources.get("/Font", {}).items()
    }
    known = {name: found for name, font in fonts.items() if (found := _glyphs(font))}
    uses: Counter[Glyph] = Counter()
    for stream in contents.values():
        glyphs: dict[int, Glyph] = {}
        for name, _, codes in FONT_OR_TEXT.findall(stream.read_bytes()):
            glyphs = known.get(name, {}) if name else glyphs
            uses.update(glyphs[code] for code in bytes.fromhex(codes.decode()) if glyphs)
    common = [glyph for glyph, _ in uses.most_common()]  # so that the font seldom changes
    places: dict[Glyph, tuple[bytes, int]] = {}
    made: dict[str, Object] = {}
    for start in range(0, len(common), GLYPHS_IN_A_FONT):
        name, batch = f"/O{len(made)}", common[start : start + GLYPHS_IN_A_FONT]
        places |= {glyph: (name.encode(), code) for code, glyph in enumerate(batch, 1)}
        made[name] = _font(pdf, f"Outlines{len(made)}", batch)
    for each in drawn:
        if used := each.Resources.get("/Font"):
            stream = contents[each.objgen]
            stream.write(_reset(stream.read_bytes(), known, places))
            kept = {name: font for name, font in used.items() if name.encode() not in known}
            each.Resources.Font = Dictionary(kept | made)


def _glyphs(font: Object) -> dict[int, Glyph]:
    """By code. A font with any glyph that is more than an outline, as an emoji is, gives none."""
    if font.Subtype != Name.Type3:
        return {}
    texts: dict[int, str] = defaultdict(str)
    for first, last, meaning in MEANING.findall(font.ToUnicode.read_bytes()):
        text = bytes.fromhex(meaning.decode()).decode("utf-16-be")
        for step, code in enumerate(range(int(first, 16), int(last or first, 16) + 1)):
            texts[code] = _ordinary(text[:-1] + chr(ord(text[-1]) + step))
    _, *names = map(str, font.Encoding.Differences.as_list())
    drawings = {name: stream.read_bytes() for name, stream in font.CharProcs.items()}
    if not all(map(FILLED_OUTLINE.fullmatch, drawings.values())):
        return {}
    scale = round(float(font.FontMatrix[0]) * EM, 6)
    return {code: Glyph(drawings[name], scale, texts[code]) for code, name in enumerate(names)}


def _ordinary(text: str) -> str:
    """Chromium records 一 as the radical that shares its glyph, which a search would not find."""
    is_radical = "\u2e80" <= text <= "\u2fff"
    return unicodedata.normalize("NFKC", text).translate(UNNORMALISED) if is_radical else text


def _reset(
    content: bytes, known: dict[bytes, dict[int, Glyph]], places: dict[Glyph, tuple[bytes, int]]
) -> bytes:
    """A page's content, set in the new fonts."""
    glyphs: dict[int, Glyph] = {}
    size = current = b""

    def replace(operator: re.Match[bytes]) -> bytes:
        nonlocal glyphs, size, current
        if operator[1]:
            glyphs, size, current = known.get(operator[1], {}), operator[2], b""
        if not glyphs:
            return operator[0]
        shown = b""
        for old in bytes.fromhex((operator[3] or b"").decode()):
            name, code = places[glyphs[old]]
            shown += b"%s %s Tf\n" % (name, size) * (name != current) + b"<%02X> Tj\n" % code
            current = name
        return shown

    return FONT_OR_TEXT.sub(replace, content)


@cache
def _charstring(glyph: Glyph) -> bytes:
    pen = T2CharStringPen(glyph.width, None)
    steps = {b"m": pen.moveTo, b"l": pen.lineTo, b"c": pen.curveTo, b"y": pen.curveTo}
    for line in CLOSING_LINE.sub(rb"\1", glyph.drawing).splitlines():
        *numbers, operator = line.split()
        if operator in steps:
            values = [float(number) * glyph.scale for number in numbers]
            values += values[2:] * (operator == b"y")  # its end is its second control point
            steps[operator](*((x, -y) for x, y in zip(values[::2], values[1::2], strict=True)))
    charstring = pen.getCharString()
    charstring.compile()
    return charstring.bytecode


def _font(pdf: Pdf, name: str, glyphs: list[Glyph]) -> Object:
    named = {f"g{code}": glyph for code, glyph in enumerate(glyphs, 1)}
    outlines = {".notdef": Glyph(b"0 d1", 1, "")} | named
    box = [-EM, -3 * EM, 3 * EM, 3 * EM]  # room for the tallest bracket
    builder = FontBuilder(EM, isTTF=False)
    builder.font.recalcBBoxes = False
    builder.setupGlyphOrder(list(outlines))
    programs = {key: T2CharString(_charstring(glyph)) for key, glyph in outlines.items()}
    builder.setupCFF(name, {"FontBBox": box}, programs, {})
    program = pdf.make_stream(builder.font["CFF "].compile(builder.font), Subtype=Name.Type1C)
    meanings = "".join(
        f"1 beginbfchar\n<{code:02X}> <{glyph.text.encode('utf-16-be').hex()}>\nendbfchar\n"
        for code, glyph in enumerate(glyphs, 1)
        if glyph.text
    )
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=Name(f"/{name}"),
        Flags=SYMBOLIC,
        FontBBox=box,
        FontFile3=program,
        ItalicAngle=0,
        Ascent=880,
        Descent=-120,
        CapHeight=730,
        StemV=80,
    )
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type1,
        BaseFont=descriptor.FontName,
        FirstChar=1,
        LastChar=len(glyphs),
        Widths=[glyph.width for glyph in glyphs],
        Encoding=Dictionary(Differences=[1, *(Name(f"/{key}") for key in named)]),
        FontDescriptor=pdf.make_indirect(descriptor),
        ToUnicode=pdf.make_stream(CMAP.format(meanings).encode()),
    )
    return pdf.make_indirect(font)
