"""Menus and questions."""

from kiosk.flow.view import MenuView, QuestionView
from kiosk.screens.box import Box
from kiosk.screens.canvas import LEFT, MIDDLE, Canvas
from kiosk.screens.parts.listing import Entry, listing
from kiosk.screens.parts.tile import tile
from kiosk.screens.parts.words import GAP, sentences, sentences_height, title
from kiosk.screens.theme import AMBER, BODY, HEADLINE, LEAD, NOTE, RULE, SMALLEST
from rules.party import Party

_HELP = NOTE.sized(32, SMALLEST)
_SIDE_SHARE = 0.3
_WIDEST_QUESTION = 960


def menu(canvas: Canvas, view: MenuView, party: Party, box: Box) -> None:
    help_text = canvas.brief(view.rows[view.index].help)
    if view.about:
        side, box = box.cut_left(box.w * _SIDE_SHARE, GAP)
        tile(canvas, view.about, party, side)
        if view.title != view.about.name:
            box = title(canvas, view.title, box)
        if any(row.help for row in view.rows):
            strip, box = box.cut_bottom(2 * NOTE.line, 8)
            canvas.write(help_text, _HELP, strip.inset(24, 0), LEFT, MIDDLE)
    else:
        side, box = title(canvas, view.title, box, view.subtitle).cut_right(box.w * _SIDE_SHARE, 2 * GAP)
        below = canvas.flow(help_text, _HELP, side.inset(0, 12), side.h - 24)
        figure = side.cut_bottom(side.h * 0.55)[0]
        if below.y < figure.y:
            canvas.figure(figure, {}, RULE)
    listing(canvas, [Entry(row.label, row.value) for row in view.rows], view.index, box)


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
