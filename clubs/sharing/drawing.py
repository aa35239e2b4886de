"""Draws a card: the star on the left, and the list on the right. Every text is given a width that it cannot leave."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from PIL import Image

from clubs.sharing import shapes
from clubs.sharing.card import MAX_LINES, Card, CardLine
from clubs.sharing.lettering import Pen

WIDTH, HEIGHT = 800, 400  # what KakaoTalk crops a preview to
MAX_PICTURES_KEPT = 200

WHITE, SOFT, GOLD, MINT, INK = "#ffffff", "#bfe3d4", "#f3c94b", "#63d3a6", "#2b2300"
MEDALS = {1: GOLD, 2: "#d3d8dc", 3: "#e5b48a"}
_LIGHT_FELT, _DARK_FELT = (0x14, 0x61, 0x4A), (0x0C, 0x3F, 0x30)

LEFT, RIGHT = 40, WIDTH - 40
LIST_LEFT, LIST_TOP, LIST_BOTTOM = 430, 45, 355
GAP = 28


@lru_cache(maxsize=MAX_PICTURES_KEPT)
def draw(card: Card) -> bytes:
    """A PNG. It is kept by what the card says, so no change to the data can leave a stale one in use."""
    picture = _felt().copy()
    width = (LIST_LEFT - GAP if card.lines else RIGHT) - LEFT
    title = f"♠ {card.title}"
    title_pen = Pen(19, SOFT, bold=False)
    runs_over_list = bool(card.lines) and title_pen.width_of(title) > width
    title_pen.shrunk(title, RIGHT - LEFT, 15).write(picture, title, LEFT, 54, RIGHT - LEFT)
    Pen(20, GOLD).write(picture, card.caption, LEFT, 124, width)
    bottom = _star(picture, card.star, width)
    if len(card.curve) > 1:
        top = bottom + 24
        picture.paste(MINT, (LEFT, top), shapes.curve(card.curve, width, 310 - top))
    notes = [(text, colour) for text, colour in ((card.counts, SOFT), (card.highlight, WHITE)) if text]
    for above, (text, colour) in enumerate(notes):
        Pen(19, colour, bold=False).shrunk(text, width, 15).write(picture, text, LEFT, 362 - above * 27, width)
    _list(picture, card.lines[:MAX_LINES], top=LIST_TOP + 25 * runs_over_list)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _star(picture: Image.Image, star: CardLine, width: int) -> int:
    """The figure follows the name, or goes under a long one. Returns the last baseline."""
    together = f"{star.name} {star.figure}"
    pen = Pen(66, WHITE).shrunk(together, width, 50)
    if pen.width_of(together) <= width:
        baseline = 130 + pen.size
        end = pen.write(picture, star.name, LEFT, baseline, width)
        Pen(pen.size, GOLD).write(picture, star.figure, end + pen.size * 0.2, baseline, width)
        return baseline
    pen = Pen(50, WHITE).shrunk(star.name, width, 30)
    pen.write(picture, star.name, LEFT, 132 + pen.size, width)
    Pen(50, GOLD).write(picture, star.figure, LEFT, 188 + pen.size, width)
    return 188 + pen.size


def _list(picture: Image.Image, lines: Sequence[CardLine], top: int) -> None:
    if not lines:
        return
    bottom = LIST_BOTTOM + (15 if top > LIST_TOP else 0)
    height = min(62, (bottom - top) // len(lines))
    first = (top + bottom - height * len(lines)) // 2
    size = min(26, height * 2 // 3)
    has_figures = any(line.figure for line in lines)
    for index, line in enumerate(lines):
        y = first + index * height
        if index:
            picture.paste(WHITE, (LIST_LEFT, y), Image.new("L", (RIGHT - LIST_LEFT, 1), 38))
        middle, left = y + height // 2, LIST_LEFT
        baseline = middle + size * 0.36
        if line.rank:
            left += _medal(picture, line.rank, middle, size) + 14
        figure = Pen(size, WHITE).shrunk(line.figure, 170, size - 6)
        shown = figure.cut(line.figure, 170)
        start = RIGHT - figure.width_of(shown)
        figure.write(picture, shown, start, baseline, 170)
        is_label = has_figures and not line.rank
        name = Pen(size - 6, SOFT, bold=False) if is_label else Pen(size, WHITE)
        room = start - 14 - left
        name.shrunk(line.name, room, max(14, size - 6)).write(picture, line.name, left, baseline, room)


def _medal(picture: Image.Image, rank: int, middle: int, size: int) -> int:
    """Returns its width."""
    across = size * 4 // 3
    if rank in MEDALS:
        picture.paste(MEDALS[rank], (LIST_LEFT, middle - across // 2), shapes.disc(across))
    pen = Pen(size * 7 // 10, INK if rank in MEDALS else SOFT).shrunk(str(rank), across, 10)
    left = LIST_LEFT + max(0, across - pen.width_of(str(rank))) / 2
    pen.write(picture, str(rank), left, middle + pen.size * 0.36, across)
    return across


@cache
def _felt() -> Image.Image:
    along = np.add.outer(np.arange(HEIGHT), np.arange(WIDTH))[..., None] / (WIDTH + HEIGHT)
    return Image.fromarray((np.multiply(_LIGHT_FELT, 1 - along) + np.multiply(_DARK_FELT, along)).astype(np.uint8))
