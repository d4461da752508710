import numpy as np
import pytest

from kiosk.sim.solids import UP, d12, face_up, other_dice
from kiosk.sim.tray import TUMBLE_S, SimTray
from kiosk.vision.reader import Reader


@pytest.mark.parametrize(("sides", "corners"), [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_each_solid_has_its_faces_and_any_can_be_laid_on_top(sides, corners):
    solid = {12: d12(), **other_dice()}[sides]
    assert [len(face.corners) for face in solid.faces] == [corners] * sides
    for face in solid.faces:
        rotation = face_up(face, 1.0)
        assert rotation @ face.normal == pytest.approx(UP)
        assert np.linalg.det(rotation) == pytest.approx(1), "the numerals would be mirrored"


def test_a_d12_has_a_radius_of_one():
    assert np.linalg.norm(d12().faces[0].frame[:, 2]) == pytest.approx(1, abs=1e-3)


def test_a_die_thrown_at_a_point_of_the_picture_stops_there_until_cleared():
    clock = [0.0]
    tray = SimTray(lambda: clock[0])
    empty = tray.frame().full
    tray.throw_at(0.45, 0.55)
    clock[0] = TUMBLE_S
    assert Reader().read(tray.frame().full).in_view == pytest.approx((0.45, 0.55), abs=0.01)
    tray.clear()
    assert (tray.frame().full == empty).all()
