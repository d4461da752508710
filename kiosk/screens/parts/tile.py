"""One character on the board. A smaller tile says less; it never says it in smaller type."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.screens.box import Box
from kiosk.screens.canvas import LEFT, MIDDLE, Canvas
from kiosk.screens.paint import knight
from kiosk.screens.paint.motion import Cue, Motion
from kiosk.screens.parts.health import STANDING_COLOURS, Countdown, countdown, outlook, zone_colours
from kiosk.screens.parts.icons import SPARK, TICK, sign
from kiosk.screens.parts.words import pair
from kiosk.screens.theme import (
    AMBER,
    BLOOD,
    GREEN,
    GROUND,
    INK,
    KICKER,
    LEAD,
    MUTED,
    NAME,
    NOTE,
    NUMBER,
    PANEL,
    RAISED,
    RED,
    RULE,
    SMALL,
    SMALLEST,
    STEEL,
    Colour,
    mixed,
)
from rules.cards import Card
from rules.party import Character, Party
from rules.scores import Score
from rules.sheet import Sheet, Standing, sheet
from rules.words import counted
from rules.wounds import Wound

_ROW_H = 30
_LEAST_HERO_H, _ROOMY_HERO_H, _MOST_HERO_H = 56, 150, 230
_TALL, _MIDDLING = 400, 220  # heights from which a tile says more
_WIDE = 520
_PIP_H, _PIP_GAP, _MOST_PIPS = 13, 5, 30
# Where each spark rises from, as shares of the figure, and when.
_SPARKS = ((0.1, 0.5, 0.0), (0.72, 0.3, 0.12), (0.34, 0.75, 0.26), (0.8, 0.7, 0.4), (0.2, 0.25, 0.5))


@dataclass(frozen=True)
class _Row:
    label: str
    value: str
    colour: Colour
    urgent: bool = False


def tile(
    canvas: Canvas,
    character: Character,
    party: Party,
    box: Box,
    selected: bool = False,
    healed: Sequence[Wound | Card] = (),
) -> None:
    totals = sheet(character, party)
    edge = INK if selected else GREEN if healed else RULE
    canvas.panel(box, PANEL if character.alive else GROUND, edge, 4 if selected or healed else 1.5)
    tall, middling = box.h >= _TALL, box.h >= _MIDDLING
    inside = box.inset(18 if box.w > 260 else 13, 14 if tall else 9 if middling else 6)

    style = NAME.sized(46 if tall else 38 if middling else 32, 28).tinted(INK if character.alive else MUTED)
    name_h = 2 * style.sized(32).line if tall else style.line
    if canvas.width(character.name, style.sized(32)) <= inside.w:
        name_h = style.line
    name, inside = inside.cut_top(name_h)
    canvas.write(character.name, style, name, LEFT, 0.8)
    status, inside = inside.cut_top(_ROW_H if middling else 27, 8 if tall else 2)
    if party.settings.encumbrance and character.alive:
        inside = _load(canvas, totals, inside, tall)

    figure = None
    if inside.w >= _WIDE:
        figure, inside = inside.cut_left(min(inside.w * 0.4, inside.h * knight.ASPECT), 24)
    rows = _rows(totals, healed)
    count = countdown(totals, party.settings)
    hero, listing = _divided(inside, len(rows), tall)
    if figure is None:
        figure, hero = hero.cut_left(min(hero.w * 0.49, hero.h * knight.ASPECT), 4)
    _figure(canvas, character, figure, healed)
    _hero(canvas, totals, count, hero)
    if tall:
        pips, listing = listing.cut_top(_PIP_H, 8)
        if count and count.done + count.number <= _MOST_PIPS:
            colour = STANDING_COLOURS[totals.standing]
            colours = [colour] * count.done + [mixed(PANEL, colour, 0.25)] * count.number
            _pips(canvas, colours, pips, max(7, len(colours)))
    room = int(listing.h / _ROW_H + 0.01)
    _status(canvas, totals, rows[0] if room < 2 and rows and rows[0].urgent else None, status)
    _listing(canvas, rows, listing, room)


def _divided(box: Box, rows: int, tall: bool) -> tuple[Box, Box]:
    """The figure and countdown above, and the list below. Tall tiles all divide alike unless crowded."""
    if tall:
        extra = _PIP_H + 16
        hero_h = min(_MOST_HERO_H, box.h - extra - 3 * _ROW_H)
        spare_rows = int(max(0, hero_h - _ROOMY_HERO_H) / _ROW_H)
        return box.cut_top(hero_h - _ROW_H * min(spare_rows, max(0, rows - 3)), 8)
    room = int((box.h - _LEAST_HERO_H - 16) / _ROW_H)
    return box.cut_top(box.h - _ROW_H * min(rows, room if room > 1 else 0))


def _rows(totals: Sheet, healed: Sequence[Wound | Card]) -> list[_Row]:
    character = totals.character
    rows = [
        _Row(each.name.label, counted(each.rounds, "round"), AMBER, True) for each in character.conditions
    ]
    if totals.near_death:
        rows.append(_Row("Near death", f"CON {totals.scores[Score.CON]}", RED, True))
    rows += [_Row(each.name, "a scar" if isinstance(each, Card) else "healed", GREEN) for each in healed]
    if character.shaken and character.alive:
        lost = (f"−{character.shaken.count(score)} {score.name}" for score in dict.fromkeys(character.shaken))
        rows.append(_Row("Dropped", ", ".join(lost), AMBER))
    lasting = [wound for wound in character.wounds if wound not in character.minor_wounds]
    injuries: list[Wound | Card] = [*character.minor_wounds, *character.cards, *lasting]
    for injury in injuries:
        rows.append(_Row(injury.name, *outlook(injury, totals) if character.alive else ("", MUTED)))
    return rows


def _status(canvas: Canvas, totals: Sheet, instead: _Row | None, box: Box) -> None:
    """Where there is no room for a list, what cannot wait takes the standing's place."""
    if instead:
        wordings = (
            f"{instead.label}, {instead.value}",
            f"{instead.label} {instead.value.removesuffix(' rounds')}",
        )
        colour = instead.colour
    else:
        standing, colour = totals.standing, STANDING_COLOURS[totals.standing]
        wordings = (standing.upper(), standing.split(", ")[-1].upper())
    style = KICKER.sized(24, SMALLEST).tinted(colour)
    canvas.write(canvas.first_to_fit((*wordings, wordings[-1].capitalize()), style, box.w), style, box)


def _figure(canvas: Canvas, character: Character, box: Box, healed: Sequence[Wound | Card]) -> None:
    if not character.alive:
        canvas.figure(box, {}, RULE)
        return
    colours = {each.kind.zone: GREEN for each in healed if isinstance(each, Wound)}
    canvas.figure(box, colours | zone_colours(character), STEEL)
    if healed:
        with canvas.cued(Cue(Motion.LEAVE, 0.3, 1.1)):
            canvas.figure(box, {}, GREEN)
        box = box.fitted(knight.ASPECT)
        side = min(30, box.w / 4)
        for across, down, start_s in _SPARKS:
            with canvas.cued(Cue(Motion.DRIFT, start_s, 0.9)):
                sign(canvas, SPARK, INK, Box(box.x + box.w * across, box.y + box.h * down, side, side))


def _hero(canvas: Canvas, totals: Sheet, count: Countdown | None, box: Box) -> None:
    """What is read from across the table: the days to go or, with none, what there is instead."""
    colour = STANDING_COLOURS[totals.standing]
    caption = SMALL.tinted(colour)
    if count is None:
        if totals.standing is Standing.FIT:
            sign(canvas, TICK, mixed(PANEL, GREEN, 0.8), box.centred(min(box.w, 64), box.h * 0.6))
        else:
            style = LEAD.sized(28, SMALLEST).tinted(colour)
            wordings = _lasting(totals.character)
            whole = (text for text in wordings if canvas.reads_well(text, style, box))
            canvas.write(next(whole, wordings[-1]), style, box, MIDDLE, MIDDLE)
        return
    number, style = str(count.number), NUMBER.tinted(colour)
    # Digits have no descenders, so they may have more of the height than a line of words would.
    if box.h >= 96:
        size = canvas.fit(number, style, box.w, (box.h - caption.line) * 1.3).style.size
        digits, words = box.centred(box.w, size * 0.92 + caption.line).cut_top(size * 0.92)
        across = MIDDLE
    else:
        block = canvas.fit(number, style, box.w * 0.5, box.h * 1.3)
        size, across = block.style.size, LEFT
        digits, words = box.cut_left(4)[1].cut_left(block.w, 8)
    canvas.write(number, style.sized(size), digits, MIDDLE, MIDDLE)
    text = next((each for each in count.captions if canvas.reads_well(each, caption, words)), "")
    canvas.write(text, caption, words, across, MIDDLE)


def _lasting(character: Character) -> tuple[str, ...]:
    """What no rest will heal, the most telling wording first."""
    if not character.alive:
        return ("Fallen",)
    count = counted(len(character.wounds), "wound")
    if len(character.wounds) > 1:
        return (count,)
    return character.wounds[0].kind.effect, character.wounds[0].name, count


def _listing(canvas: Canvas, rows: list[_Row], box: Box, room: int) -> None:
    shown = rows if len(rows) <= room else rows[: max(0, room - 1)]
    size = 24 if box.w >= 280 else SMALLEST
    for row in shown:
        place, box = box.cut_top(_ROW_H)
        label = SMALL.sized(size, SMALLEST).tinted(row.colour if row.urgent else INK)
        value = NOTE.sized(size).tinted(row.colour)
        wordings = (row.value, row.value.replace(" of ", "/").replace(" days", " d").replace(" rounds", ""))
        spare = place.w - canvas.width(row.label, label.sized(SMALLEST)) - 10
        pair(canvas, row.label, label, canvas.first_to_fit(wordings, value, spare), value, place)
    if room and len(shown) < len(rows):
        canvas.write(
            f"and {len(rows) - len(shown)} more", NOTE.sized(size), box.cut_top(_ROW_H)[0], LEFT, MIDDLE
        )


def _load(canvas: Canvas, totals: Sheet, box: Box, tall: bool) -> Box:
    """At the bottom of the box. Gives what is left above."""
    used, capacity, over = totals.slots_used, totals.capacity, totals.encumbrance
    style = SMALL.tinted(RED if over else MUTED)
    slots = f"{used} / {capacity} slots"
    row, box = box.cut_bottom(_ROW_H if tall else 27, 4 if tall else 0)
    if not tall:
        wordings = (
            f"{slots} · −{over} STR, DEX",
            f"{used}/{capacity} · −{over} STR, DEX",
            f"{slots} · −{over}",
        )
        text = (
            canvas.first_to_fit((*wordings, f"{used}/{capacity} · −{over}"), style, row.w) if over else slots
        )
        canvas.write(text, style.sized(SMALLEST), row, LEFT, MIDDLE)
        return box
    if over:
        wordings = (f"−{over} to STR and DEX rolls", f"−{over} STR, DEX rolls", f"−{over} STR, DEX")
        price = canvas.first_to_fit(wordings, style, row.w)
    else:
        price = f"{counted(capacity - used, 'slot')} free" if used < capacity else "No penalty"
    canvas.write(price, style, row, LEFT, MIDDLE)
    bar, box = box.cut_bottom(2 * _PIP_H + _PIP_GAP, 4)
    _slots(canvas, used, capacity, bar)
    row, box = box.cut_bottom(_ROW_H, 4)
    if totals.character.pack_dropped:
        slots = canvas.first_to_fit((f"{slots}, pack dropped", f"{used} / {capacity}, no pack"), style, row.w)
    canvas.write(slots, style, row, LEFT, MIDDLE)
    return box


def _slots(canvas: Canvas, used: int, capacity: int, box: Box) -> None:
    """A pip a slot, up to a load at which they would be too thin to count."""
    colours = [mixed(INK, MUTED, 0.7)] * min(used, capacity) + [mixed(RAISED, RULE, 0.7)] * (capacity - used)
    colours += [BLOOD] * min(used - capacity, 2 * _MOST_PIPS - capacity)
    across = max(10, math.ceil(len(colours) / 2))
    for number, row in enumerate(box.grid(1, 2, _PIP_GAP)):
        _pips(canvas, colours[number * across :][:across], row, across)


def _pips(canvas: Canvas, colours: list[Colour], box: Box, across: int) -> None:
    gap = min(_PIP_GAP, box.w / across / 4)
    for colour, cell in zip(colours, box.grid(across, 1, gap), strict=False):
        canvas.panel(cell, colour, radius=3.5)
