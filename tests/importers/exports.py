"""Small made-up exports, of the same shape as real ones."""

import json

STATS = ("str", "dex", "con", "int", "wis", "cha")


def encoded(export):
    return json.dumps(export).encode()


def beyond(**changes):
    character = {
        "id": 7,
        "name": "Ysolde Marsh ",
        "stats": [{"id": stat, "value": value} for stat, value in enumerate((13, 14, 12, 10, 11, 8), 1)],
        "bonusStats": [{"id": stat, "value": None} for stat in range(1, 7)],
        "overrideStats": [{"id": stat, "value": None} for stat in range(1, 7)],
        "race": {"weightSpeeds": {"normal": {"walk": 30}}},
        "modifiers": {"race": [], "class": [], "item": [], "feat": [], "condition": None},
        "inventory": [held(1, "Torch", quantity=4)],
        "currencies": {"cp": 2, "sp": 0, "gp": 30, "ep": 0, "pp": 1},
        "notes": {"personalPossessions": None},
        "customItems": None,
    }
    return character | changes


def held(row, name, quantity=1, equipped=False, attuned=False, inside=7, **definition):
    return {
        "id": row,
        "definition": {"id": 100 + row, "name": name, "properties": None, "armorClass": None} | definition,
        "quantity": quantity,
        "equipped": equipped,
        "isAttuned": attuned,
        "containerEntityId": inside,
    }


def modifier(kind, what, value, row=0):
    return {"type": kind, "subType": what, "value": value, "isGranted": False, "componentId": 100 + row}


def foundry(*items, effects=(), walk=30, system="system"):
    return {
        "name": "Corin Ashby",
        "type": "character",
        system: {
            "abilities": {stat: {"value": 15 if stat == "str" else 10} for stat in STATS},
            "attributes": {"movement": {"walk": walk, "units": None}},
            "currency": {"pp": 0, "gp": 10, "ep": 0, "sp": 5, "cp": None},
        },
        "items": [
            {system if key == "system" else key: value for key, value in each.items()} for each in items
        ],
        "effects": list(effects),
    }


def item(name, kind="loot", effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, mode, value, **more):
    return {
        "name": "Effect",
        "changes": [{"key": key, "mode": mode, "value": value}],
        "transfer": True,
    } | more
