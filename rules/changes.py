"""What an action does to a sheet, as figures before and after."""

from dataclasses import dataclass

from rules.party import Party
from rules.scores import Score, modifier
from rules.sheet import sheet
from rules.words import signed


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str


def changes(who: int, before: Party, after: Party) -> tuple[Change, ...]:
    was, now = _figures(who, before), _figures(who, after)
    return tuple(Change(label, was[label], now[label]) for label in now if was[label] != now[label])


def _figures(who: int, party: Party) -> dict[str, str]:
    character = party.character(who)
    totals = sheet(character, party)
    hit_points = modifier(totals.scores[Score.CON]) - modifier(character.scores[Score.CON])
    figures = {score.name: str(value) for score, value in totals.scores.items()}
    figures["Maximum HP a level"] = signed(hit_points)
    if party.settings.encumbrance:
        figures["Slots without penalty"] = str(totals.capacity)
        figures["Load penalty to STR and DEX rolls"] = signed(-totals.encumbrance)
    return figures | {
        "Speed in feet": str(totals.speed_ft),
        "Miles a day": str(totals.march_miles),
        "Failed death saves": str(totals.failed_death_saves),
    }
