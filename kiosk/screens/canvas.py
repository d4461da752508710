"""Collects a screen's marks. Layouts speak in units, 720 to the screen's height, and measure their text."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from kiosk.screens.box import Box
from kiosk.screens.names import ELLIPSIS
from kiosk.screens.paint import knight
from kiosk.screens.paint.marks import Art, Facets, Limb, Mark, Panel, Shape, Size, Text
from kiosk.screens.paint.motion import Cue
from kiosk.screens.paint.type import ascent_px, measure
from kiosk.screens.theme import GROUND, PANEL, STEEL, Colour, Style
from rules.zones import Zone

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0  # where in its box something lies; the last two serve downwards too
RADIUS = 16

_NARROWEST, _HEIGHT = 960, 720
_BASELINE = 0.785  # of a line's height, down from its top
_ROUNDING = 0.01  # a box that was sized by measuring must take the same text again


@dataclass(frozen=True)
class Block:
    """Text broken into lines at the size that it fits."""

    lines: tuple[str, ...]
    style: Style
    w: float
    whole: bool

    @property
    def h(self) -> float:
        return len(self.lines) * self.style.line

    def says(self, text: str) -> bool:
        """Whether this is that text, with no word split or lost."""
        return " ".join(self.lines).split() == text.split()


class Canvas:
    def __init__(self, size: Size, tray_aspect: float) -> None:
        self.unit_px = min(size[1] / _HEIGHT, size[0] / _NARROWEST)
        self.box = Box(0, 0, size[0] / self.unit_px, size[1] / self.unit_px)
        self.tray_aspect = tray_aspect
        self.ground = GROUND
        self.marks: list[Mark] = []
        self.moment: object = None  # the cues play when this is new
        self.short_names: Mapping[str, str] = {}
        self._cue: Cue | None = None

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit_px))

    @contextmanager
    def cued(self, cue: Cue | None) -> Iterator[None]:
        """Whatever is added meanwhile moves like this."""
        outer, self._cue = self._cue, cue
        yield
        self._cue = outer

    def add(self, art: Art, box: Box) -> None:
        at = round(box.x * self.unit_px), round(box.y * self.unit_px)
        self.marks.append(Mark(art, at, (self.px(box.w), self.px(box.h)), self._cue))

    def panel(
        self,
        box: Box,
        fill: Colour | None = PANEL,
        edge: Colour | None = None,
        width: float = 1.5,
        radius: float = RADIUS,
    ) -> None:
        self.add(Panel(fill, self.px(radius), edge, self.px(width) if edge else 0), box)

    def shape(self, facets: Facets, box: Box) -> None:
        self.add(Shape(facets), box.fitted(1))

    def figure(self, box: Box, colours: Mapping[Zone, Colour], rest: Colour | None = STEEL) -> None:
        """The knight, with the zones that are not named in `rest` or left out."""
        for zone in knight.BACK_TO_FRONT:
            if colour := colours.get(zone, rest):
                self.add(Limb(zone, colour), box.fitted(knight.ASPECT))

    def width(self, text: str, style: Style) -> float:
        return measure(text, style.face, self.px(style.size))[0] / self.unit_px

    def fit(self, text: str, style: Style, w: float, h: float, shorten: bool = True) -> Block:
        """The largest type at which no word is split or lost. Then names are shortened, then the text."""
        words = text.split()
        *larger, least = style.shrinking()
        for sized in larger:
            if sized.line <= h + _ROUNDING and all(
                self.width(word, sized) <= w + _ROUNDING for word in words
            ):
                block = self._block(words, sized, w, h)
                if block.whole:
                    return block
        block = self._block(words, least, w, h)
        if shorten and not block.says(text) and (brief := self.brief(text)) != text:
            return self.fit(brief, style, w, h, shorten=False)
        return block

    def brief(self, text: str) -> str:
        for name, short in self.short_names.items():
            text = text.replace(name, short)
        return text

    def write(self, text: str, style: Style, box: Box, across: float = LEFT, down: float = 0) -> Box:
        """Fit text in a box, and give the part that it took."""
        block = self.fit(text, style, box.w, box.h)
        top = box.y + (box.h - block.h) * down
        style, size_px = block.style, self.px(block.style.size)
        for number, line in enumerate(block.lines):
            size = measure(line, style.face, size_px)
            if size[0]:
                x = box.x + (box.w - self.width(line, style)) * across
                baseline = top + (number + _BASELINE) * style.line
                at = round(x * self.unit_px), round(baseline * self.unit_px) - ascent_px(style.face, size_px)
                self.marks.append(Mark(Text(line, style.face, size_px, style.colour), at, size, self._cue))
        return Box(box.x + (box.w - block.w) * across, top, block.w, block.h)

    def flow(
        self, text: str, style: Style, box: Box, most: float, gap: float = 0, across: float = LEFT
    ) -> Box:
        """Write at the top of a box, taking at most this much of its height, and give what is left."""
        used = self.write(text, style, box._replace(h=min(most, box.h)), across)
        return box.below(used, gap if text else 0)

    def first_to_fit(self, wordings: Sequence[str], style: Style, box: Box) -> str:
        """The first that fits with no word split or lost; failing that, the last."""
        whole = (text for text in wordings if self.fit(text, style, box.w, box.h, shorten=False).says(text))
        return next(whole, wordings[-1])

    def _block(self, words: list[str], style: Style, w: float, h: float) -> Block:
        most = max(1, int((h + _ROUNDING) / style.line))
        lines: list[str] = []
        for line in self._wrapped(words, style, w + _ROUNDING):
            if len(lines) == most:
                kept = self._start_of(f"{lines[-1]} {line}", style, w - self.width(ELLIPSIS, style))
                lines[-1] = kept.rstrip(" ,.:;-") + ELLIPSIS
                whole = False
                break
            lines.append(line)
        else:
            whole = True
            if len(lines) == 2 and " ".join(lines) == " ".join(words):
                lines = self._balanced(words, style, w + _ROUNDING)
        return Block(tuple(lines), style, max((self.width(line, style) for line in lines), default=0), whole)

    def _balanced(self, words: list[str], style: Style, w: float) -> list[str]:
        """Two lines that part where the sense does or else evenly, so that no word is left hanging."""

        def ugliness(lines: list[str]) -> tuple[bool, bool, float]:
            widest = max(self.width(line, style) for line in lines)
            return widest > w, lines[0][-1] not in ".,:", widest

        splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        return min(splits, key=ugliness)

    def _wrapped(self, words: list[str], style: Style, w: float) -> Iterator[str]:
        line = ""
        for word in words:
            if line and self.width(f"{line} {word}", style) > w:
                yield line
                line = ""
            line = f"{line} {word}" if line else word
            while self.width(line, style) > w and len(line) > 1:
                start = self._start_of(line, style, w)
                yield start
                line = line[len(start) :]
        if line:
            yield line

    def _start_of(self, text: str, style: Style, w: float) -> str:
        """As many letters as fit, and at least one."""
        too_wide = bisect_right(range(1, len(text) + 1), w, key=lambda n: self.width(text[:n], style))
        return text[: max(1, too_wide)]
