"""Menus and questions."""

from kiosk.flow.view import MenuView, QuestionView
from kiosk.screens.box import Box
from kiosk.screens.canvas import LEFT, MIDDLE, Canvas
from kiosk.screens.parts.listing import listing
from kiosk.screens.parts.tile import tile
from kiosk.screens.parts.words import GAP, sentences, sentences_height, title
from kiosk.screens.theme import AMBER, BODY, HEADLINE, LEAD, NOTE, RULE, SMALLEST
from rules.party import Party

_SIDE_SHARE = 0.3
_WIDEST_QUESTION = 960


def menu(canvas: Canvas, view: MenuView, party: Party, box: Box) -> None:
    box = title(canvas, view.title, box, view.subtitle)
    help_text = view.rows[view.index].help
    if view.about:
        side, box = box.cut_left(box.w * _SIDE_SHARE, GAP)
        tile(canvas, view.about, party, side)
        if any(row.help for row in view.rows):
            strip, box = box.cut_bottom(2 * NOTE.line, 8)
            canvas.write(help_text, NOTE.sized(28, SMALLEST), strip.inset(24, 0), LEFT, MIDDLE)
    else:
        side, box = box.cut_right(box.w * _SIDE_SHARE, 2 * GAP)
        words, figure = side.cut_top(side.h / 2, GAP)
        canvas.write(help_text, NOTE.sized(28, SMALLEST), words.inset(0, 8))
        canvas.figure(figure, {}, RULE)
    listing(canvas, [(row.label, row.value) for row in view.rows], view.index, box)


def question(canvas: Canvas, view: QuestionView, box: Box) -> None:
    across, down = 48, 36
    room = box.centred(min(box.w, _WIDEST_QUESTION), box.h).inset(across, down)
    asked = canvas.fit(view.title, HEADLINE.sized(56, 28), room.w, room.h * 0.4)
    style = LEAD.sized(32, BODY.least)
    detail_h = sentences_height(canvas, view.lines, style, room.cut_top(asked.h, GAP)[1])
    room = room.centred(room.w, asked.h + (detail_h + GAP if view.lines else 0))
    canvas.panel(room.inset(-across, -down), edge=AMBER, width=3, radius=22)
    sentences(
        canvas, view.lines, style, canvas.flow(view.title, asked.style, room, asked.h, GAP, MIDDLE), MIDDLE
    )
