"""The shapes of dice. Axes are the page's: x right, y down, z into the table."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import cv2
import numpy as np

from kiosk.vision.crops import Array

GOLDEN = (1 + 5**0.5) / 2
UP = np.array([0.0, 0.0, -1.0])
D12_AREA = 16.65  # of a d12 with a radius of 1; every solid is scaled to it, so all look about as large


@dataclass(frozen=True, eq=False)
class Face:
    normal: Array
    corners: Array
    frame: Array  # columns: the numeral's right, its down, the face's centre
    outline: Array  # the corners within that frame


@dataclass(frozen=True, eq=False)
class Solid:
    faces: tuple[Face, ...]
    corners: Array


def turn_about(axis: Array, angle: float) -> Array:
    return np.asarray(cv2.Rodrigues(axis / (np.linalg.norm(axis) or 1) * angle)[0])


def face_up(face: Face, spin: float) -> Array:
    """The rotation that lays this face on top."""
    return np.asarray(turn_about(UP, spin) @ np.vstack([face.frame[:, :2].T, -face.normal]))


@cache
def d12(skew: float = 0.0, pinch: float = GOLDEN) -> Solid:
    """The regular d12, or with other arguments one of the lopsided but fair "skew" dice."""
    signs = [s for s in product((1, -1), repeat=3) if np.prod(s) > 0]
    return _bounded_by(np.array([np.roll([skew, 1, pinch], k) * s for k in range(3) for s in signs]))


@cache
def other_dice() -> dict[int, Solid]:
    cube = np.array(list(product((1.0, -1.0), repeat=3)))
    kites = [(np.cos(k * np.pi / 5), np.sin(k * np.pi / 5), 0.83 * (-1) ** k) for k in range(10)]
    return {
        4: _bounded_by(cube[cube.prod(axis=1) > 0]),
        6: _bounded_by(np.vstack([np.eye(3), -np.eye(3)])),
        8: _bounded_by(cube),
        10: _bounded_by(np.array(kites)),
        20: _bounded_by(d12().corners),
    }


def _bounded_by(directions: Array) -> Solid:
    """The solid with a face towards each direction, all equally far from its middle."""
    normals = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    triples = normals[list(combinations(range(len(normals)), 3))]
    meetings = np.linalg.inv(triples[np.abs(np.linalg.det(triples)) > 1e-4]).sum(axis=2)
    inside = meetings[(meetings @ normals.T < 1 + 1e-5).all(axis=1)]
    corners = inside[np.unique(inside.round(3) + 0.0, axis=0, return_index=True)[1]]
    rims = [corners[corners @ normal > 1 - 1e-4] for normal in normals]
    area = sum(cv2.contourArea(_face(n, rim).outline) for n, rim in zip(normals, rims, strict=True))
    scale = (D12_AREA / area) ** 0.5
    return Solid(tuple(_face(n, rim * scale) for n, rim in zip(normals, rims, strict=True)), corners * scale)


def _face(normal: Array, rim: Array) -> Face:
    centre = rim.mean(axis=0)
    down = centre - rim[np.linalg.norm(rim - centre, axis=1).argmax()]
    down /= np.linalg.norm(down)
    axes = np.c_[np.cross(normal, down), down]
    flat = (rim - centre) @ axes
    order = np.arctan2(flat[:, 1], flat[:, 0]).argsort()
    return Face(normal, rim[order], np.c_[axes, centre], flat[order].astype(np.float32))
