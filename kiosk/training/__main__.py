"""`python -m kiosk.training`: draw the dice, train both networks side by side, then calibrate."""

import json
import multiprocessing
import time
from functools import partial
from pathlib import Path

import cv2
import typer

from kiosk.training import exercises, fonts, networks
from kiosk.training.calibrate import calibrate
from kiosk.training.fit import Course, fit
from kiosk.training.pictures import Picture, draw
from kiosk.vision import model

PICTURES = 120_000
CALIBRATION_PICTURES = 8_000
FINDER_STEPS = 10_000
FACE_STEPS = 20_000

# Forked workers share the pictures; a spawned one would need its own copy.
FORK = multiprocessing.get_context("fork")


def train(out: Path = model.FOLDER, seed: int = 1, share: float = 1.0) -> None:
    """Write a new model into OUT. A SHARE below 1 makes a quicker and worse one, for trying a change."""
    started = time.monotonic()
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    everything = _drawn(fonts.TRAINING, seed, round(PICTURES * share))
    print(f"{len(everything)} pictures drawn after {(time.monotonic() - started) / 60:.1f} min")
    d12s = [picture for picture in everything if picture.faces]
    finder_steps, face_steps = round(FINDER_STEPS * share), round(FACE_STEPS * share)
    courses = (
        Course(
            networks.Finder,
            exercises.finding,
            exercises.finding_loss,
            everything,
            finder_steps,
            out / model.FINDER,
        ),
        Course(
            networks.FaceReader,
            exercises.reading,
            exercises.reading_loss,
            d12s,
            face_steps,
            out / model.FACES,
        ),
    )
    workers = [FORK.Process(target=fit, args=(course, seed)) for course in courses]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("Training failed.")
    unseen = _drawn(fonts.CALIBRATION, seed + 1, CALIBRATION_PICTURES)
    (out / model.CALIBRATION).write_text(json.dumps(calibrate(model.Model(out), unseen), indent=2) + "\n")
    print(f"Done after {(time.monotonic() - started) / 60:.1f} min")


def _drawn(packages: str, seed: int, count: int) -> list[Picture]:
    with FORK.Pool(2) as pool:
        return pool.map(
            partial(draw, families=fonts.families(packages)), [(seed, k) for k in range(count)], 250
        )


if __name__ == "__main__":
    typer.run(train)
