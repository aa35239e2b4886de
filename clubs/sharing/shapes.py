"""Masks for what the font cannot draw. Pillow's shapes have jagged edges, so each is drawn large and then reduced."""

from collections.abc import Sequence
from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

SUITS = "♠♥♦♣"
_FINE = 4

Point = tuple[float, float]

# Each fills a square from 0 to 1.
_HEART = [
    (0.5 + sin(turn) ** 3 / 2, (12 - 13 * cos(turn) + 5 * cos(2 * turn) + 2 * cos(3 * turn) + cos(4 * turn)) / 29)
    for turn in (step * pi / 40 for step in range(80))
]
_STEM = [(0.47, 0.5), (0.53, 0.5), (0.55, 0.82), (0.68, 1.0), (0.32, 1.0), (0.45, 0.82)]


def _ring(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(step * pi / 24), y + radius * sin(step * pi / 24)) for step in range(48)]


_OUTLINES = {
    "♠": [[(0.04 + x * 0.92, (1 - y) * 0.82) for x, y in _HEART], _STEM],
    "♥": [_HEART],
    "♦": [[(0.5, 0.0), (0.9, 0.5), (0.5, 1.0), (0.1, 0.5)]],
    "♣": [_ring(0.5, 0.23, 0.23), _ring(0.24, 0.58, 0.23), _ring(0.76, 0.58, 0.23), _ring(0.5, 0.5, 0.12), _STEM],
}


@cache
def suit(symbol: str, size: int) -> Image.Image:
    return _filled(_OUTLINES[symbol], size)


@cache
def disc(size: int) -> Image.Image:
    return _filled([_ring(0.5, 0.5, 0.49)], size)


def curve(values: Sequence[int], width: int, height: int) -> Image.Image:
    """A line through two or more values, with a faint area under it."""
    mask = Image.new("L", (width * _FINE, height * _FINE))
    low, span, edge = min(values), max(values) - min(values) or 1, 2 * _FINE
    across, down = (mask.width - 2 * edge) / (len(values) - 1), (mask.height - 4 * edge) / span
    points = [(edge + at * across, mask.height - 3 * edge - (value - low) * down) for at, value in enumerate(values)]
    draw = ImageDraw.Draw(mask)
    draw.polygon([*points, (points[-1][0], mask.height), (edge, mask.height)], fill=36)
    draw.line(points, fill=255, width=3 * _FINE, joint="curve")
    return mask.reduce(_FINE)


def _filled(outlines: Sequence[Sequence[Point]], size: int) -> Image.Image:
    mask = Image.new("L", (size * _FINE, size * _FINE))
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(x * (mask.width - 1), y * (mask.height - 1)) for x, y in outline], fill=255)
    return mask.reduce(_FINE)
