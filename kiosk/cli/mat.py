"""`woundtable mat`."""

from pathlib import Path
from typing import Annotated

import typer

from kiosk.mat.paper import Paper


def mat(
    out: Annotated[
        Path, typer.Option(help="A .pdf to print, a .png of the whole page, or a .json of its zones.")
    ] = Path("mat.pdf"),
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper's size.")] = Paper.A4,
) -> None:
    """Write the mat that the die is thrown on."""
    from kiosk.mat.export import FORMATS
    from kiosk.mat.layout import layout

    write = FORMATS.get(out.suffix.lower())
    if write is None:
        raise typer.BadParameter(f"{out} must end in .pdf, .png or .json.", param_hint="--out")
    out.write_bytes(write(layout(paper)))
    typer.echo(f"Wrote {out} for {paper.title()} paper.")
