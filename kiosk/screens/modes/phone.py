"""The codes that take a phone to the page."""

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
    for code, cell in zip(view.codes, box.grid(len(view.codes), 1, 2 * GAP), strict=True):
        qr(canvas, code, cell)


def qr(canvas: Canvas, code: views.Code, box: Box) -> None:
    caption = canvas.fit(code.caption, BODY, box.w, 2 * BODY.line)
    detail = canvas.fit(code.detail, NOTE.sized(SMALLEST), box.w, 4 * NOTE.line)
    words_h = caption.h + detail.h + 12
    side = min(box.w, box.h - words_h, _LARGEST_CODE)
    picture, words = box.centred(box.w, side + words_h).cut_top(side, 12)
    canvas.add(Code(code.text), picture.fitted(1))
    words = canvas.flow(code.caption, caption.style, words, caption.h, across=MIDDLE)
    canvas.write(code.detail, detail.style, words, MIDDLE)
