"""A list with one row highlighted, a page at a time."""

import math
from collections.abc import Sequence

from kiosk.screens.box import Box
from kiosk.screens.canvas import MIDDLE, Canvas
from kiosk.screens.parts.words import pair
from kiosk.screens.theme import BODY, GROUND, INK, MUTED, NOTE, RULE, SMALLEST

_PAD = 8
_LEAST_ROW_H, _MOST_ROW_H = 42, 62


def listing(
    canvas: Canvas, rows: Sequence[tuple[str, str]], index: int | None, box: Box, snug: bool = False
) -> None:
    """Each row is a label and a value. A `snug` list's panel ends where its rows do."""
    room = box.h - 2 * _PAD
    paged = len(rows) * _LEAST_ROW_H > room
    if paged:
        room -= NOTE.line
    a_page = min(len(rows), int(room / _LEAST_ROW_H))
    row_h = min(_MOST_ROW_H, room / a_page)
    if snug and not paged:
        box = box._replace(h=row_h * a_page + 2 * _PAD)
    canvas.panel(box, edge=RULE)
    box = box.inset(_PAD)
    page = (index or 0) // a_page
    if paged:
        where = f"Page {page + 1} of {math.ceil(len(rows) / a_page)}"
        canvas.write(where, NOTE.sized(SMALLEST), box.cut_bottom(NOTE.line)[0], MIDDLE, MIDDLE)
    size = 32 if row_h >= 48 else 28
    for number in range(page * a_page, min(len(rows), (page + 1) * a_page)):
        row, box = box.cut_top(row_h)
        label, value = rows[number]
        chosen = number == index
        if chosen:
            canvas.panel(row, INK, radius=10)
        style = BODY.sized(size, SMALLEST).tinted(GROUND if chosen else INK)
        pair(canvas, label, style, value, BODY.tinted(GROUND if chosen else MUTED), row.inset(16, 0))
