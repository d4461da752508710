"""The mat's knight, one zone at a time, in any colour."""

from functools import lru_cache

import cv2
import numpy as np
import pygame

from kiosk.mat.design import Tone, knight
from kiosk.screens.paint.marks import Limb, Size
from kiosk.screens.paint.shapes import SHIFT, fixed, surface_of
from rules.zones import Zone

# The part of the design that the figure fills.
_CORNER_MM = np.array([-101.0, 6.5])
_SIZE_MM = np.array([202.0, 282.5])
ASPECT = float(_SIZE_MM[0] / _SIZE_MM[1])
BACK_TO_FRONT = (Zone.LEGS, Zone.BODY, Zone.ARMS, Zone.HEAD)

_GREYS = {Tone.PLATE: 255, Tone.SHADE: 214, Tone.CLOTH: 182, Tone.DEEP: 128}
_OUTLINE_GREY = 52
_OUTLINE_MM = 1.1
_FINE_HEIGHT_PX = 520  # smaller figures are drawn at about this size and averaged down


def limb(art: Limb, size: Size) -> tuple[pygame.Surface, tuple[int, int]]:
    """The zone's pixels, and where they lie within the whole figure."""
    grey, offset = _in_grey(art.zone, size)
    tinted = grey.copy()
    tinted.fill(art.colour, special_flags=pygame.BLEND_RGB_MULT)
    return tinted, offset


@lru_cache(maxsize=48)
def _in_grey(zone: Zone, size: Size) -> tuple[pygame.Surface, tuple[int, int]]:
    fineness = max(2, round(_FINE_HEIGHT_PX / size[1]))
    width, height = size[0] * fineness, size[1] * fineness
    px_per_mm = height / _SIZE_MM[1]
    thickness = max(1, round(_OUTLINE_MM * px_per_mm) - 1)
    # No tone is black, so black can stand for what the figure does not cover.
    grey = np.zeros((height, width), np.uint8)
    for piece in knight():
        if piece.zone is zone and not piece.scenery:
            points = [fixed((piece.points - _CORNER_MM) * px_per_mm)]
            if piece.tone:
                cv2.fillPoly(grey, points, (_GREYS[piece.tone],), shift=SHIFT)
            cv2.polylines(grey, points, bool(piece.tone), (_OUTLINE_GREY,), thickness, shift=SHIFT)
    cover = cv2.resize(cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY)[1], size, interpolation=cv2.INTER_AREA)
    left, top, across, down = cv2.boundingRect(cover)
    here = np.s_[top : top + down, left : left + across]
    shade = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)[here]
    return surface_of(cv2.merge([shade, shade, shade, cover[here]])), (left, top)
