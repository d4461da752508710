"""Puts marks on a surface, repainting only where they differ from the last frame's."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from cv2.typing import MatLike

from kiosk.screens.paint import knight, pictures, shapes
from kiosk.screens.paint.marks import Code, Limb, Live, Mark, Panel, Photo, Shape, Size, Text
from kiosk.screens.paint.motion import Pose
from kiosk.screens.paint.type import lettering
from kiosk.screens.theme import Colour

_DIMMED = (194, 194, 194)  # about half the light
_LARGE_PX = 60_000  # sprites with more pixels than this go in the smaller cache
_STILL = Pose()

Sprite = tuple[pygame.Surface, tuple[int, int]]  # pixels, and where they lie within their mark
Still = Text | Panel | Shape | Limb | Photo | Code


class Painter:
    def __init__(self) -> None:
        self.tray: MatLike | None = None  # the camera's newest picture
        self._painted_tray: MatLike | None = None
        self._backdrop: tuple[object, ...] = ()
        self._painted: dict[tuple[Mark, Pose], tuple[pygame.Surface, pygame.Rect]] = {}

    def paint(
        self,
        surface: pygame.Surface,
        marks: Sequence[Mark],
        *,
        ground: Colour,
        unit_px: float,
        age_s: float,
        dim: bool,
    ) -> None:
        before, self._painted = self._painted, {}
        stale: list[pygame.Rect] = []
        for mark in marks:
            pose = mark.cue.pose(age_s) if mark.cue else _STILL
            if pose.opacity <= 0:
                continue
            moved_on = isinstance(mark.art, Live) and self.tray is not self._painted_tray
            placed = None if moved_on else before.pop((mark, pose), None)
            if placed is None:
                placed = self._place(mark, pose, unit_px)
                stale.append(placed[1])
            self._painted[mark, pose] = placed
        stale += [rect for _, rect in before.values()]
        self._painted_tray = self.tray

        backdrop = (surface, surface.get_size(), ground, dim)
        if backdrop != self._backdrop:
            self._backdrop, stale = backdrop, [surface.get_rect()]
        for rect in _merged(stale):
            self._repaint(surface, rect, ground, dim)

    def _place(self, mark: Mark, pose: Pose, unit_px: float) -> tuple[pygame.Surface, pygame.Rect]:
        art, offset = mark.art, (0, 0)
        if isinstance(art, Live):
            pixels = pictures.live(art, mark.size, self.tray)
        elif isinstance(art, Photo) and art.in_view and self.tray is not None and pose.progress < 1:
            pixels = pictures.closing_in(art, mark.size, self.tray, art.in_view, pose.progress)
        else:
            pixels, offset = sprite(art, mark.size)
        moved = round(pose.dx * unit_px), round(pose.dy * unit_px)
        return pixels, pixels.get_rect(topleft=mark.at).move(offset).move(moved)

    def _repaint(self, surface: pygame.Surface, area: pygame.Rect, ground: Colour, dim: bool) -> None:
        surface.set_clip(area)
        surface.fill(ground)
        for (_, pose), (pixels, rect) in self._painted.items():
            if rect.colliderect(area):
                pixels.set_alpha(round(255 * pose.opacity))
                surface.blit(pixels, rect)
        if dim:
            surface.fill(_DIMMED, area, pygame.BLEND_RGB_MULT)
        surface.set_clip(None)


def sprite(art: Still, size: Size) -> Sprite:
    return (_large if size[0] * size[1] > _LARGE_PX else _small)(art, size)


def _made(art: Still, size: Size) -> Sprite:
    match art:
        case Limb():
            return knight.limb(art, size)
        case Text():
            pixels = lettering(art)
        case Panel():
            pixels = shapes.panel(art, size)
        case Shape():
            pixels = shapes.shape(art, size)
        case Photo():
            pixels = pictures.photo(art, size)
        case Code():
            pixels = shapes.code(art, size)
    return pixels, (0, 0)


_small = lru_cache(maxsize=256)(_made)
_large = lru_cache(maxsize=32)(_made)


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover these and do not overlap, so that no pixel is painted twice."""
    apart: list[pygame.Rect] = []
    for rect in rects:
        while (index := rect.collidelist(apart)) >= 0:
            rect = rect.union(apart.pop(index))
        apart.append(rect)
    return apart
