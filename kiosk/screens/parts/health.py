"""How someone's state is put, on their tile and on their sheet."""

from dataclasses import dataclass

from kiosk.screens.theme import (
    AMBER,
    BLUE,
    GREEN,
    MUTED,
    RED,
    SEVERITY_FILL,
    SEVERITY_TEXT,
    STEEL,
    TEAL,
    VIOLET,
    Colour,
    mixed,
)
from rules.cards import BOXES, Card
from rules.party import Character
from rules.settings import Settings
from rules.sheet import Sheet, Standing
from rules.words import counted
from rules.wounds import Severity, Wound
from rules.zones import Zone

_STANDING_COLOURS = {
    Standing.DEAD: MUTED,
    Standing.NURSING: AMBER,
    Standing.RESTING: BLUE,
    Standing.HURT: AMBER,
    Standing.TENDED: TEAL,
    Standing.UNTENDED: AMBER,
    Standing.NEEDS_HEALER: RED,
    Standing.MAIMED: VIOLET,
    Standing.FIT: GREEN,
}


@dataclass(frozen=True)
class Countdown:
    number: int
    captions: tuple[str, ...]  # longest first
    done: int  # the days or nights already put in


def verdict(sheet: Sheet) -> tuple[str, Colour]:
    """Their standing, except that nobody who is stunned or shaken is called fit."""
    character = sheet.character
    if sheet.standing is Standing.FIT and (character.conditions or character.shaken):
        return "Bloodied" if character.conditions else "Shaken", AMBER
    return sheet.standing, _STANDING_COLOURS[sheet.standing]


def countdown(sheet: Sheet, settings: Settings) -> Countdown | None:
    character = sheet.character
    if not character.alive:
        return None
    if character.minor_wounds:
        days = "day" if sheet.days_to_fit == 1 else "days"
        aim = "to fit" if sheet.standing is Standing.RESTING else "needed"
        return Countdown(sheet.days_to_fit, (f"{days} {aim}", days), character.rested_days)
    if character.cards:
        left = [BOXES - card.boxes for card in character.cards]
        number = sum(left) if settings.tend_oldest_only else max(left)
        nights = "night" if number == 1 else "nights"
        aim = "to go" if sheet.standing is Standing.TENDED else "needed"
        return Countdown(number, (f"{nights} {aim}", nights), -number % BOXES)
    if character.conditions and not character.wounds:
        rounds = max(each.rounds for each in character.conditions)
        return Countdown(rounds, ("round" if rounds == 1 else "rounds",), 0)
    return None


def zone_colours(character: Character) -> dict[Zone, Colour]:
    """Each hurt zone in the colour of its worst wound. A card has no zone, and tinges the whole figure."""
    worst_last = sorted(character.wounds, key=lambda wound: list(Severity).index(wound.kind.severity))
    carded = dict.fromkeys(Zone, mixed(STEEL, TEAL, 0.5)) if character.cards else {}
    return carded | {wound.kind.zone: SEVERITY_FILL[wound.kind.severity] for wound in worst_last}


def outlook(injury: Wound | Card, sheet: Sheet) -> tuple[str, Colour]:
    """When or how it ends, in a word or two."""
    if isinstance(injury, Card):
        return f"{injury.boxes} of {BOXES}", TEAL
    severity = injury.kind.severity
    if severity is Severity.MINOR:
        resting = sheet.standing is Standing.RESTING
        return counted(sheet.days_to_heal[injury.id], "day"), BLUE if resting else AMBER
    return "healer" if severity is Severity.MAJOR else "for good", SEVERITY_TEXT[severity]
