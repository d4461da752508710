"""The book of scars: a list at the left, and the chosen entry's page at the right."""

from collections.abc import Callable

from kiosk.flow.view import Line, Scar, ScarsView
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.parts.camera import photo
from kiosk.screens.parts.card import card
from kiosk.screens.parts.listing import listing
from kiosk.screens.parts.words import GAP, sentences, title
from kiosk.screens.theme import BODY, HEADLINE, KICKER, NAME, RULE, SEVERITY_FILL, SEVERITY_TEXT, TEAL
from rules.cards import Card


def scars(canvas: Canvas, view: ScarsView, photos: Callable[[str], bytes | None], box: Box) -> None:
    box = title(canvas, "The book of scars", box, f"{view.index + 1} of {len(view.scars)}")
    chosen = view.scars[view.index]
    theirs = [scar for scar in view.scars if scar.character.id == chosen.character.id]
    left, page = box.cut_left(box.w * 0.38, GAP)
    owner = chosen.character
    left = canvas.flow(
        owner.name + ("" if owner.alive else " †"), NAME.sized(38, 28), left, 2 * BODY.line, 10
    )
    place = next(number for number, scar in enumerate(theirs) if scar is chosen)
    listing(canvas, [(scar.injury.name, scar.when) for scar in theirs], place, left)
    canvas.panel(page, edge=RULE)
    _page(canvas, chosen, photos, page.inset(26))


def _page(canvas: Canvas, scar: Scar, photos: Callable[[str], bytes | None], box: Box) -> None:
    injury = scar.injury
    picture, box = box.cut_left(box.w * 0.43, 24)
    if isinstance(injury, Card):
        card(canvas, injury, picture)
        heading, colour = "Injury card", TEAL
    else:
        kind = injury.kind
        heading, colour = kind.cell, SEVERITY_TEXT[kind.severity]
        if jpeg := injury.photo and photos(injury.photo):
            square, picture = picture.cut_top(min(picture.w, picture.h * 0.6), GAP)
            photo(canvas, jpeg, square)
        canvas.figure(picture, {kind.zone: SEVERITY_FILL[kind.severity]})
    box = canvas.flow(
        f"{scar.when} · {heading}".upper(), KICKER.sized(24, 22).tinted(colour), box, 2 * KICKER.line, 4
    )
    box = canvas.flow(injury.name, HEADLINE.sized(56, 28), box, box.h * 0.34, GAP)
    lines = [Line(scar.what), scar.fate, *([Line(f"“{injury.note}”")] if injury.note else [])]
    sentences(canvas, lines, BODY, box)
