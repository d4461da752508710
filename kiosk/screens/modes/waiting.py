"""The live tray, while the table waits for a throw."""

from kiosk.flow.view import Tone, WaitingView
from kiosk.screens.box import Box
from kiosk.screens.canvas import MIDDLE, Canvas
from kiosk.screens.parts.camera import CLICK_HINT, ring, tray
from kiosk.screens.parts.words import TONES, sentences_below
from kiosk.screens.theme import BLOOD, HEADLINE, LEAD, SMALL


def waiting(canvas: Canvas, view: WaitingView, mouse_throws: bool, box: Box) -> None:
    name, box = box.cut_top(82, 6)
    canvas.write(view.name, HEADLINE.sized(68, 32), name, MIDDLE, MIDDLE)
    reminders = (*view.reminders, CLICK_HINT) if mouse_throws else view.reminders
    box = sentences_below(canvas, reminders, SMALL, box, 120, MIDDLE)
    # The prompt's height is fixed, so that the tray does not jump when a throw is refused.
    prompt, box = box.cut_bottom(2 * SMALL.line, 8)
    colour = TONES[view.prompt.tone]
    canvas.write(view.prompt.text, LEAD.tinted(colour), prompt, MIDDLE, MIDDLE)
    picture = tray(canvas, box, BLOOD if view.prompt.tone is Tone.PLAIN else colour)
    ring(canvas, view.reading, picture, BLOOD)
