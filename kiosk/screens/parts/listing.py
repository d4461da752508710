"""A list with one row highlighted, a page at a time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kiosk.screens.box import Box
from kiosk.screens.canvas import LEFT, MIDDLE, Canvas
from kiosk.screens.parts.words import pair
from kiosk.screens.theme import BODY, GROUND, INK, MUTED, NAME, NOTE, RULE, SMALLEST

_PAD = 8
_LEAST_ROW_H, _MOST_ROW_H = 42, 72


class Entry(NamedTuple):
    label: str
    value: str = ""
    is_heading: bool = False


def listing(canvas: Canvas, entries: Sequence[Entry], index: int, box: Box) -> None:
    canvas.panel(box, edge=RULE)
    box = box.inset(_PAD)
    a_page = len(entries)
    if a_page * _LEAST_ROW_H > box.h:
        strip, box = box.cut_bottom(NOTE.line)
        pages = math.ceil(len(entries) / int(box.h / _LEAST_ROW_H))
        a_page = math.ceil(len(entries) / pages)
        canvas.write(f"Page {index // a_page + 1} of {pages}", NOTE.sized(SMALLEST), strip, MIDDLE, MIDDLE)
    row_h = min(_MOST_ROW_H, box.h / a_page)
    size = 38 if row_h >= 62 and box.w > 560 else 32 if row_h >= 48 else 28
    first = index - index % a_page
    for number, entry in enumerate(entries[first : first + a_page], first):
        row, box = box.cut_top(row_h)
        if entry.is_heading:
            canvas.write(entry.label, NAME.sized(32, SMALLEST).tinted(MUTED), row.inset(16, 2), LEFT, MIDDLE)
            canvas.panel(row.inset(16, 0).cut_bottom(1.5)[0], RULE, radius=0)
            continue
        chosen = number == index
        if chosen:
            canvas.panel(row, INK, radius=10)
        label = BODY.sized(size, SMALLEST).tinted(GROUND if chosen else INK)
        pair(
            canvas,
            entry.label,
            label,
            entry.value,
            BODY.tinted(GROUND if chosen else MUTED),
            row.inset(16, 0),
        )
