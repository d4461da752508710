"""Flat shapes with smooth edges, which pygame's own drawing lacks."""

from functools import lru_cache

import cv2
import numpy as np
import pygame
from cv2.typing import MatLike

from kiosk.screens.paint.marks import Code, Panel, Shape, Size
from kiosk.screens.theme import WHITE

SHIFT = 4  # fractional bits in the points given to OpenCV
_FINENESS = 3
_QUIET_MODULES = 3


def surface_of(bgra: MatLike) -> pygame.Surface:
    return pygame.image.frombuffer(np.ascontiguousarray(bgra).data, (bgra.shape[1], bgra.shape[0]), "BGRA")


def fixed(points: MatLike) -> MatLike:
    """Points measured from the picture's corner, as OpenCV takes them: from its first pixel's centre."""
    return np.asarray(np.round((points - 0.5) * 2**SHIFT), dtype=np.int32)


@lru_cache(maxsize=64)
def disc(radius_px: int, inset_px: int = 0) -> MatLike:
    """How much of each pixel a disc covers, from 0 to 1, in a square that has one spare row and column."""
    across = np.abs(np.arange(2 * radius_px + 1) - radius_px)
    beyond = np.maximum(across - 0.5, 0)
    distance = np.hypot(beyond[:, None], beyond[None, :])
    return np.asarray((radius_px - inset_px - distance + 0.5).clip(0, 1))


def panel(art: Panel, size: Size) -> pygame.Surface:
    """A small disc, with its middle row and column stretched to size."""
    radius = max(1, min(art.radius_px, *(side // 2 for side in size)))
    outer, inner = disc(radius), disc(radius, art.edge_px)
    edge = art.edge or art.fill or WHITE
    colour = np.array(edge) + np.subtract(art.fill or edge, edge) * inner[..., None]
    cover = outer if art.fill else outer - inner
    patch = np.dstack([colour[..., ::-1], cover * 255]).round().astype(np.uint8)
    pixels = patch.view(np.uint32)[..., 0]
    for axis, side in enumerate(size[::-1]):
        pixels = pixels.repeat([1] * radius + [max(0, side - 2 * radius)] + [1] * radius, axis)
    return surface_of(pixels[..., None].view(np.uint8))


def shape(art: Shape, size: Size) -> pygame.Surface:
    fine = np.array(size) * _FINENESS
    picture = np.zeros((fine[1], fine[0], 4), np.uint8)
    # The clear pixels take the first facet's colour, or averaging would leave a dark fringe.
    cv2.rectangle(picture, (0, 0), fine.tolist(), (*art.facets[0][1][::-1], 0), cv2.FILLED)
    for polygon, colour in art.facets:
        cv2.fillPoly(picture, [fixed(np.array(polygon) * fine)], (*colour[::-1], 255), shift=SHIFT)
    return surface_of(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def code(art: Code, size: Size) -> pygame.Surface:
    """Every module is the same whole number of pixels, so that a phone reads it from across the table."""
    import segno  # slow to import, and most evenings never show a code

    modules = np.array(segno.make_qr(art.text, error="m").matrix, np.uint8)
    module_px = max(1, size[0] // (len(modules) + 2 * _QUIET_MODULES))
    grey = (255 - 255 * modules).repeat(module_px, 0).repeat(module_px, 1)
    pattern = surface_of(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGRA))
    ground = panel(Panel(WHITE, module_px), size)
    ground.blit(pattern, pattern.get_rect(center=ground.get_rect().center))
    return ground
