"""`woundtable read`: the reader on photos."""

import json
import time
from typing import Annotated

import typer

from kiosk.cli.options import DEFAULT_DATA, Data
from kiosk.reading import Reading, Status


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...")],
    close_up: Annotated[
        bool, typer.Option("--close-up", help="One die fills most of the picture; no mat.")
    ] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Read the die in each photo, and print a line of JSON for each."""
    import cv2

    from kiosk.store import Campaign
    from kiosk.vision.reader import Reader

    with Campaign(data, read_only=True) as campaign:
        reader = Reader(campaign.lessons())
    cv2.setLogLevel(0)  # a file that is no picture is named in its own line
    for photo in photos:
        picture = cv2.imread(photo)
        began_s = time.perf_counter()
        if picture is None:
            reading = Reading(Status.BAD_FILE)
        else:
            reading = reader.read_close_up(picture) if close_up else reader.read(picture)
        typer.echo(_line(photo, reading, time.perf_counter() - began_s))


def _line(photo: str, reading: Reading, took_s: float) -> str:
    x_mm, y_mm = (None if mm is None else round(mm, 1) for mm in (reading.x_mm, reading.y_mm))
    answer = {
        "status": reading.status,
        "face": reading.face,
        "zone": reading.zone,
        "x_mm": x_mm,
        "y_mm": y_mm,
    }
    return json.dumps({"file": photo, **answer, "ms": round(took_s * 1000, 1)})
