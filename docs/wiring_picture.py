"""Draws wiring.md's picture from the pins in the code."""

from pathlib import Path

from hardware.panel import Button
from hardware.pins import HEADER_PIN, Pins

INK, PALE, PAPER = "#23262b", "#c9ccd1", "#ffffff"
SWITCH, LAMP, LIGHT, SUPPLY = "#1c64b8", "#1d7f4c", "#a85c00", "#c22727"
SWITCH_GROUND_PIN, DRIVER_GROUND_PIN = 39, 34

PI_LEFT, PI_RIGHT = 290, 500
SUPPLY_X = 1060
ROW = 40


def wire(colour: str, *points: tuple[float, float], width: float = 2.5) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def box(x: float, y: float, width: float, height: float, fill: str = PAPER, radius: int = 6) -> str:
    size = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}"'
    return f'<rect {size} fill="{fill}" stroke="{INK}" stroke-width="2"/>'


def dot(x: float, y: float, fill: str, radius: float = 4.5, rim: str = "none") -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{rim}" stroke-width="2"/>'


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, size: int = 15) -> str:
    """`y` is the middle of the line."""
    place = f'x="{x:g}" y="{y + size * 0.35:g}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}" font-size="{size}">{words}</text>'


def pi_pin(y: float, colour: str, header: int, name: str) -> list[str]:
    return [text(PI_RIGHT - 14, y, f"{name} · pin {header}", "end", colour), dot(PI_RIGHT, y, colour)]


def gpio_pin(y: float, colour: str, number: int) -> list[str]:
    return pi_pin(y, colour, HEADER_PIN[number], f"GPIO {number}")


def led(x: float, y: float, colour: str) -> list[str]:
    """Its cathode is on the left."""
    return [
        f'<polygon points="{x + 10},{y - 10} {x + 10},{y + 10} {x - 8},{y}" fill="{colour}"/>',
        wire(colour, (x - 9, y - 10), (x - 9, y + 10)),
    ]


def header(pins: Pins) -> list[str]:
    used = {SWITCH_GROUND_PIN: (INK, "ground"), DRIVER_GROUND_PIN: (INK, "ground")}
    used[HEADER_PIN[pins.tray_light]] = (LIGHT, "tray light")
    for button in Button:
        used[HEADER_PIN[getattr(pins, button)]] = (SWITCH, button.upper())
        used[HEADER_PIN[getattr(pins, f"{button}_lamp")]] = (LAMP, f"{button.upper()} lamp")
    parts = [text(125, 34, "The 40-pin header", "middle", size=18), box(88, 84, 74, 660, "#f1f2f4")]
    parts += [text(125, 68, "SD card end", "middle"), text(125, 762, "USB end", "middle")]
    for number in range(1, 41):
        odd = number % 2
        x, y = 108 if odd else 142, 106 + (number - 1) // 2 * 32.4
        colour, name = used.get(number, (PALE, ""))
        parts += [dot(x, y, colour, 13), text(x, y, str(number), "middle", PAPER if name else INK, 13)]
        if name:
            parts.append(text(80 if odd else 170, y, name, "end" if odd else "start", colour))
    return parts


def switches(pins: Pins, top: float) -> list[str]:
    bottom, ground_x = top + 5 * ROW, 800
    parts = [wire(INK, (ground_x, top), (ground_x, bottom), (PI_RIGHT, bottom))]
    parts += [*pi_pin(bottom, INK, SWITCH_GROUND_PIN, "Ground"), text(630, top - 22, "NO", "middle", size=13)]
    parts.append(text(706, top - 22, "COM", "middle", size=13))
    for row, button in enumerate(Button):
        y = top + row * ROW
        parts += [wire(SWITCH, (PI_RIGHT, y), (644, y), (684, y - 14)), wire(INK, (690, y), (ground_x, y))]
        parts += [dot(644, y, PAPER, rim=SWITCH), dot(690, y, PAPER, rim=INK), dot(ground_x, y, INK)]
        parts += [*gpio_pin(y, SWITCH, getattr(pins, button)), text(816, y, f"{button.upper()} switch")]
    return parts


def lamps(pins: Pins, top: float) -> list[str]:
    left, right, bottom = 580, 740, top + 4 * ROW + 44
    parts = [wire(INK, (right, bottom - 18), (780, bottom - 18), (780, bottom + 2))]
    parts += [
        wire(INK, (768, bottom + 2), (792, bottom + 2)),
        wire(INK, (774, bottom + 8), (786, bottom + 8)),
    ]
    parts += [text(800, bottom + 2, "to the shared ground below", size=13)]
    parts += [box(left, top - 22, right - left, bottom - top + 22, "#f1f2f4")]
    parts += [
        text(660, top + 2 * ROW, "ULN2803A", "middle"),
        text(right - 8, bottom - 18, "9", "end", size=13),
    ]
    for row, button in enumerate(Button):
        y = top + row * ROW
        parts += [wire(LAMP, (PI_RIGHT, y), (left, y)), wire(LAMP, (right, y), (840, y))]
        parts += [wire(SUPPLY, (840, y), (SUPPLY_X, y)), *led(840, y, LAMP), dot(SUPPLY_X, y, SUPPLY)]
        parts += [text(left + 8, y, str(row + 1), size=13), text(right - 8, y, str(18 - row), "end", size=13)]
        parts += [*gpio_pin(y, LAMP, getattr(pins, f"{button}_lamp"))]
        parts += [text(866, y - 13, f"{button.upper()} lamp, 12 V")]
    return parts


def tray_light(pins: Pins, y: float, ground_y: float) -> list[str]:
    strip_y = y - 50
    return [
        wire(LIGHT, (PI_RIGHT, y), (700, y)),
        wire(LIGHT, (640, y), (640, y + 40)),
        wire(INK, (640, y + 40), (640, ground_y)),
        *(box(540, y - 9, 56, 18, radius=2), text(568, y - 22, "100 Ω", "middle")),
        *(box(631, y + 22, 18, 50, radius=2), text(622, y + 47, "10 kΩ", "end"), dot(640, y, LIGHT)),
        wire(LIGHT, (740, y), (740, strip_y), (840, strip_y)),
        wire(INK, (740, y), (740, ground_y)),
        *(box(700, y - 30, 80, 60, "#f1f2f4"), text(790, y, "AO3400 MOSFET")),
        *(text(707, y, "G", size=13), text(740, y - 19, "D", "middle", size=13)),
        text(740, y + 19, "S", "middle", size=13),
        *(wire(SUPPLY, (840, strip_y), (SUPPLY_X, strip_y)), *led(840, strip_y, LIGHT)),
        *(text(866, strip_y - 13, "Tray light, 12 V strip"), dot(SUPPLY_X, strip_y, SUPPLY)),
        *(dot(640, ground_y, INK), dot(740, ground_y, INK), *gpio_pin(y, LIGHT, pins.tray_light)),
    ]


def supply(top: float, ground_y: float) -> list[str]:
    return [
        wire(SUPPLY, (SUPPLY_X, top), (SUPPLY_X, ground_y - 30)),
        wire(INK, (PI_RIGHT, ground_y), (940, ground_y)),
        *(
            box(SUPPLY_X - 8, ground_y - 116, 16, 44, radius=2),
            text(1042, ground_y - 94, "Fuse, 1.5 A", "end"),
        ),
        box(930, ground_y - 50, 160, 72, "#f1f2f4"),
        text(1012, ground_y - 10, "12 V, 2 A supply", "middle"),
        text(SUPPLY_X, ground_y - 38, "+", "middle", SUPPLY, 18),
        text(941, ground_y, "−", "middle", size=18),
        text(835, ground_y + 16, "shared ground", "middle", size=13),
        *pi_pin(ground_y, INK, DRIVER_GROUND_PIN, "Ground"),
    ]


def draw(out: Path) -> None:
    pins, lamps_y, ground_y = Pins(), 330, 735
    parts = [
        f'<rect width="1120" height="790" fill="{PAPER}"/>',
        box(PI_LEFT, 20, PI_RIGHT - PI_LEFT, 750, "#eef6ef", 12),
        text((PI_LEFT + PI_RIGHT) / 2, 42, "Raspberry Pi 4 or 5", "middle", size=18),
        *header(pins),
        *switches(pins, 78),
        *lamps(pins, lamps_y),
        *tray_light(pins, 640, ground_y),
        *supply(lamps_y, ground_y),
    ]
    frame = (
        'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1120 790" font-family="Helvetica, Arial, sans-serif"'
    )
    out.write_text(
        "\n".join([f'<svg {frame} stroke-linejoin="round">', *parts, "</svg>\n"]), encoding="utf-8"
    )
