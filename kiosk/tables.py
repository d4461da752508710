"""The wound table and the deck, read from assets/."""

import tomllib
from functools import cache

from pydantic import TypeAdapter

import assets
from rules.cards import CardKind, Deck
from rules.scores import Score
from rules.wounds import WoundKind, WoundTable
from rules.zones import Zone


@cache
def wound_table() -> WoundTable:
    rows = tomllib.loads((assets.FOLDER / "wounds.toml").read_text(encoding="utf-8"))
    kinds = TypeAdapter(list[WoundKind]).validate_python(
        [{"zone": zone, **row} for zone in Zone for row in rows[zone]]
    )
    return {(kind.zone, kind.face): kind for kind in kinds}


@cache
def deck() -> Deck:
    rows = tomllib.loads((assets.FOLDER / "cards.toml").read_text(encoding="utf-8"))
    return {score: tuple(CardKind(score, **row) for row in rows[score]) for score in Score}
