"""One writer to a data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kiosk.store.atomic import make_folder
from kiosk.store.errors import InUse, StoreError, explain


@contextmanager
def lock(folder: Path) -> Iterator[None]:
    """The lock is on the folder itself, so it works on a read-only disk, and it dies with the process."""
    with ExitStack() as held:
        try:
            make_folder(folder)
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InUse(
                f"The kiosk is running on {folder}. Stop it, try again, and start it:\n"
                "  sudo systemctl stop woundtable\n"
                "  sudo systemctl start woundtable"
            ) from error
        except (FileExistsError, NotADirectoryError) as error:
            raise StoreError(f"{folder} is not a folder.") from error
        except OSError as error:
            raise StoreError(f"{folder} cannot be opened: {explain(error)}.") from error
        yield
