"""The mat in each format that can be asked for."""

import json
from collections.abc import Callable

import cv2

from kiosk.mat.layout import Layout
from kiosk.mat.picture import render

_PNG_PX_PER_MM = 10


def _pdf(layout: Layout) -> bytes:
    from kiosk.mat.pdf import pdf  # fpdf2 is slow to import

    return pdf(layout)


def _png(layout: Layout) -> bytes:
    return cv2.imencode(".png", render(layout, _PNG_PX_PER_MM))[1].tobytes()


def _json(layout: Layout) -> bytes:
    zones = [{"zone": zone, "outline": outline.round(3).tolist()} for zone, outline in layout.zones]
    page = {"width_mm": layout.width_mm, "height_mm": layout.height_mm, "zones": zones}
    return json.dumps(page).encode() + b"\n"


FORMATS: dict[str, Callable[[Layout], bytes]] = {".pdf": _pdf, ".png": _png, ".json": _json}
