"""The tables, the mat, the reader's model and the phone page's templates."""

from pathlib import Path

FOLDER = Path(__file__).parent
