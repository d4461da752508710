"""What every command shares."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

Data = Annotated[
    Path,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="WOUNDTABLE_DATA",
        file_okay=False,
        # Absolute, because importing lgpio changes the working directory.
        resolve_path=True,
        help="The campaign's folder.",
    ),
]
DEFAULT_DATA = platformdirs.user_data_path("woundtable", appauthor=False)


class Failure(Exception):
    """A command cannot go on. The message is the one line that the user is told."""
