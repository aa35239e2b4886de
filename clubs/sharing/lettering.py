"""Writes one line of anyone's text on a picture, within a given width."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from PIL import Image, ImageDraw, ImageFont

from clubs.sharing.shapes import SUITS, suit
from common.inputs import tidy

STAND_IN = "○"  # as Korean writes a syllable that is not given: 김○○
_FONTS = Path(__file__).parent / "fonts"
_SUIT = re.compile(f"[{SUITS}]")
_HANJA = re.compile("[\u4e00-\u9fff]+")
_PIECES = re.compile(f"({_SUIT.pattern}|{_HANJA.pattern})")  # each of which is drawn in one way
_MAX_LETTERS = 200  # more than any line has room for
_SUIT_WIDTH, _SUIT_HEIGHT = 0.86, 0.78  # of the type's size


@dataclass(frozen=True)
class Pen:
    size: int
    colour: str
    bold: bool = True

    def width_of(self, text: str) -> float:
        return sum(map(self._advance, _PIECES.split(drawable(text))))

    def shrunk(self, text: str, width: float, smallest: int) -> Self:
        """The largest pen that has room for the text, down to `smallest`."""
        size = self.size
        while size > smallest and replace(self, size=size).width_of(text) > width:
            size -= 2
        return replace(self, size=size)

    def cut(self, text: str, width: float) -> str:
        text = drawable(text)
        if self.width_of(text) <= width:
            return text
        kept, room = "", width - self._advance("…")
        for letter in text:
            if (room := room - self._advance(letter)) < 0:
                break
            kept += letter
        return kept.rstrip(" ,·") + "…"

    def write(self, picture: Image.Image, text: str, x: float, baseline: float, width: float) -> float:
        """Returns where the text ends."""
        for piece in _PIECES.split(self.cut(text, width)):
            if _SUIT.fullmatch(piece):
                shape = suit(piece, round(self.size * _SUIT_HEIGHT))
                left = x + (self._advance(piece) - shape.width) / 2
                picture.paste(self.colour, (round(left), round(baseline - shape.height * 0.96)), shape)
            else:
                font = _font_for(piece, self.size, self.bold)
                ImageDraw.Draw(picture).text((round(x), round(baseline)), piece, self.colour, font, anchor="ls")
            x += self._advance(piece)
        return x

    def _advance(self, piece: str) -> float:
        is_suit = _SUIT.fullmatch(piece)
        return self.size * _SUIT_WIDTH if is_suit else _font_for(piece, self.size, self.bold).getlength(piece)


def drawable(text: str) -> str:
    """A letter that the fonts lack becomes a plainer form of itself, or else a ring. Any other sign is left out."""
    letters = "".join(map(_drawable_letter, tidy(text)[:_MAX_LETTERS]))
    return " ".join(letters.split()) or (STAND_IN if text else "")


@lru_cache(maxsize=4096)
def _drawable_letter(letter: str) -> str:
    kind = unicodedata.category(letter)[0]
    if kind in "CM":  # controls draw nothing, and marks that could not be composed would pile up outside the line
        return ""
    if letter in f" {SUITS}" or _is_in_font(letter):
        return letter
    if (plain := unicodedata.normalize("NFKD", letter)) != letter:
        return "".join(map(_drawable_letter, plain))
    return STAND_IN if kind in "LN" else ""


def _is_in_font(letter: str) -> bool:
    """Pillow does not say, but it draws one and the same box for everything that is missing."""
    font = _font_for(letter, 16, True)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


def _font_for(piece: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    if _HANJA.match(piece):
        return _font("NotoSansCJK-Hanja.otf", size)
    return _font("Pretendard-Bold.otf" if bold else "Pretendard-Regular.otf", size)


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library, so cards would differ from host to host.
    return ImageFont.truetype(_FONTS / file, size, layout_engine=ImageFont.Layout.BASIC)
