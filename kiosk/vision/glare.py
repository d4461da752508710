"""Finds glare that has wiped out part of a top face.

What is left of a numeral can be a flawless other one, as a 12 without its 2 is a 1, so the face network
cannot be asked to notice.
"""

import cv2
import numpy as np

from kiosk.vision.crops import FACE_PX, FACE_REACH, Array, cut, move

BURNT_FROM = 248
# Lengths are in radii. White ink burns out too, but its strokes are thinner than a spot that hides one.
NUMERAL_REACH = 0.55
STROKE_DEPTH = 0.12


def glare_hides_numeral(picture: Array, window: Array) -> bool:
    """A face that is mostly burnt out is a white die in a strong light, and its ink still shows."""
    burnt = cut(picture, window @ move(scale=FACE_REACH), FACE_PX).min(axis=2) > BURNT_FROM
    radii_per_px = 2 * FACE_REACH / FACE_PX
    numeral = np.hypot(*(np.indices(burnt.shape) - (FACE_PX - 1) / 2)) * radii_per_px < NUMERAL_REACH
    depth = cv2.distanceTransform(burnt.astype(np.uint8), cv2.DIST_L2, 5) * radii_per_px
    return bool(depth[numeral].max() > STROKE_DEPTH and burnt[numeral].mean() < 0.5)
