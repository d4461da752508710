"""Set-up's two tests: the camera, and the buttons."""

import numpy as np

from kiosk.flow.view import ButtonTestView, CameraView, Line, Tone
from kiosk.screens.box import Box
from kiosk.screens.canvas import LEFT, MIDDLE, Canvas
from kiosk.screens.parts.camera import photo, ring, tray, within
from kiosk.screens.parts.foot import BUTTON_RED
from kiosk.screens.parts.icons import TICK, sign
from kiosk.screens.parts.words import GAP, TONES, sentences, sentences_below, title
from kiosk.screens.theme import (
    BLOOD,
    BODY,
    GREEN,
    GROUND,
    INK,
    KICKER,
    LEAD,
    MUTED,
    PANEL,
    RULE,
    SMALL,
    SMALLEST,
    WHITE,
)
from rules.zones import Zone

# Darker than the mat's own tints, so that they show against it.
_ZONE_COLOURS = {
    Zone.HEAD: (140, 84, 0),
    Zone.BODY: (176, 32, 36),
    Zone.ARMS: (22, 86, 176),
    Zone.LEGS: (20, 108, 44),
}
_LABEL = KICKER.sized(SMALLEST).tinted(WHITE)
_CLICK = Line("Click the mat to throw the die there.", Tone.GOOD)


def camera(canvas: Canvas, view: CameraView, mouse_throws: bool, box: Box) -> None:
    box = title(canvas, "Camera and practice throws", box)
    side, box = box.cut_right(box.w * 0.3, 24)
    practice, box = box.cut_bottom(110, GAP)
    outlines = view.survey.outlines if view.survey else ()
    picture = tray(canvas, box, RULE, tuple((points, _ZONE_COLOURS[zone]) for zone, points in outlines))
    taken: list[Box] = []
    for zone, points in outlines:
        x, y = (np.min(points, axis=0) + np.max(points, axis=0)) / 2
        label = within(picture, (x, y), canvas.width(zone.upper(), _LABEL) + 16, 30)
        if not any(label.meets(other) for other in taken):
            taken.append(label)
            canvas.panel(label, _ZONE_COLOURS[zone], radius=8)
            canvas.write(zone.upper(), _LABEL, label, MIDDLE, MIDDLE)
    ring(canvas, view.reading, picture, BLOOD)

    practice = practice._replace(x=picture.x, w=picture.w)
    if view.reading and view.reading.photo:
        square, practice = practice.cut_left(practice.h, GAP)
        photo(canvas, view.reading.photo, square)
    style = LEAD.sized(46, SMALLEST).tinted(TONES[view.practice.tone])
    canvas.write(view.practice.text, style, practice, LEFT, MIDDLE)
    canvas.panel(side, edge=RULE)
    sentences(canvas, (*view.advice, _CLICK) if mouse_throws else view.advice, BODY, side.inset(20))


def button_test(canvas: Canvas, view: ButtonTestView, box: Box) -> None:
    box = title(canvas, "Buttons and lamps", box)
    box = sentences_below(canvas, view.lines, BODY, box, box.h * 0.4, MIDDLE)
    colours = {"left": INK, "right": INK, "ok": GREEN, "back": MUTED, "red": BUTTON_RED}
    cells = box.centred(box.w, min(box.h, 240)).grid(len(colours), 1, 2 * GAP)
    for (name, colour), cell in zip(colours.items(), cells, strict=True):
        words, cell = cell.cut_bottom(2 * SMALL.line, 10)
        button, pressed = cell.fitted(1), name in view.pressed
        canvas.panel(
            button, colour if pressed else PANEL, WHITE if name == view.last else colour, 6, button.w / 2
        )
        if pressed:
            sign(canvas, TICK, WHITE if name == "red" else GROUND, button.inset(button.w * 0.28))
        words = canvas.flow(name.upper(), KICKER.sized(24), words, SMALL.line, across=MIDDLE)
        state = "works" if pressed else "ends the test" if name == "back" else "press it"
        canvas.write(state, SMALL.tinted(GREEN if pressed else MUTED), words, MIDDLE)
