"""The codes that take a phone to the page."""

from collections.abc import Sequence

from kiosk.flow import view as views
from kiosk.screens.box import Box
from kiosk.screens.canvas import MIDDLE, Canvas
from kiosk.screens.paint.marks import Code
from kiosk.screens.parts.words import GAP, sentences, sentences_below, sentences_height, title
from kiosk.screens.theme import BODY, LEAD, NOTE, SMALLEST

_LARGEST_CODE = 400


def phone(canvas: Canvas, view: views.PhoneView, box: Box) -> None:
    box = title(canvas, "Phone", box)
    if not view.codes:
        box = box.inset(box.w * 0.1, 0)
        sentences(
            canvas,
            view.lines,
            LEAD,
            box.centred(box.w, sentences_height(canvas, view.lines, LEAD, box)),
            MIDDLE,
        )
        return
    box = sentences_below(canvas, view.lines, BODY, box, 100, MIDDLE)
    qr_codes(canvas, view.codes, box)


def qr_codes(canvas: Canvas, codes: Sequence[views.Code], box: Box) -> None:
    """Side by side and all one size, each over its caption."""
    cells = box.grid(len(codes), 1, 2 * GAP)
    w = cells[0].w
    captions = [canvas.fit(code.caption, BODY, w, 2 * BODY.line) for code in codes]
    details = [canvas.fit(code.detail, NOTE.sized(SMALLEST), w, 4 * NOTE.line) for code in codes]
    words_h = 12 + max(caption.h + detail.h for caption, detail in zip(captions, details, strict=True))
    side = min(w, box.h - words_h, _LARGEST_CODE)
    for code, caption, detail, cell in zip(codes, captions, details, cells, strict=True):
        picture, words = cell.centred(w, side + words_h).cut_top(side, 12)
        canvas.add(Code(code.text), picture.fitted(1))
        words = canvas.flow(code.caption, caption.style, words, caption.h, across=MIDDLE)
        canvas.write(code.detail, detail.style, words, MIDDLE)
