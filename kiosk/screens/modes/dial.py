"""A number to dial: a die with its table, or a score."""

from kiosk.flow.view import DialView
from kiosk.screens.box import Box
from kiosk.screens.canvas import MIDDLE, Canvas
from kiosk.screens.parts.icons import LEFTWARD, RIGHTWARD, die, sign
from kiosk.screens.parts.listing import listing
from kiosk.screens.parts.words import GAP, sentences_below, title
from kiosk.screens.theme import BODY, INK, LEAD, MUTED, NUMBER, RULE, Colour

_ARROW = 36
_LARGEST_FACE = 320


def dial(canvas: Canvas, view: DialView, box: Box) -> None:
    box = title(canvas, view.title, box)
    if view.meanings:
        table, box = box.cut_right(box.w * 0.48, 2 * GAP)
        rows = [(f"{face} · {meaning}", "") for face, meaning in enumerate(view.meanings, start=1)]
        listing(canvas, rows, view.value - 1 if view.value else None, table)
    prompt, box = box.cut_top(2 * BODY.line + 12, GAP)
    canvas.write(view.prompt, LEAD, prompt, MIDDLE, MIDDLE)
    # The same room whether or not there are lines, so that the die stays put as its number changes.
    lines, box = box.cut_bottom(box.h * 0.27, GAP)
    sentences_below(canvas, view.lines, BODY, lines, lines.h, MIDDLE)
    face = arrows(canvas, box)
    if view.sides:
        die(canvas, view.sides, view.value, face, INK if view.value else MUTED)
    else:
        numeral(canvas, view.value, face)


def arrows(canvas: Canvas, box: Box) -> Box:
    """Gives the square between them."""
    side = min(box.h, box.w - 2 * (_ARROW + GAP), _LARGEST_FACE)
    box = box.centred(side + 2 * (_ARROW + GAP), side)
    left, box = box.cut_left(_ARROW, GAP)
    right, box = box.cut_right(_ARROW, GAP)
    sign(canvas, LEFTWARD, MUTED, left)
    sign(canvas, RIGHTWARD, MUTED, right)
    return box


def numeral(canvas: Canvas, value: int | None, box: Box, colour: Colour = INK) -> None:
    canvas.panel(box, edge=RULE, radius=24)
    text = "?" if value is None else str(value)
    canvas.write(text, NUMBER.sized(180, 46).tinted(colour), box.inset(8, 0), MIDDLE, MIDDLE)
