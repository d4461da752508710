import numpy as np
import pytest

from kiosk.training import fonts
from kiosk.training.calibrate import RISK, sure_from


@pytest.mark.parametrize("boldness", [1, 2])
def test_the_threshold_is_where_the_risk_really_is_however_overconfident_the_network(boldness):
    rng = np.random.default_rng(0)
    log_odds = rng.normal(2.5, 2, 50_000).clip(-4, 6.5)
    right = rng.random(len(log_odds)) < 1 / (1 + np.exp(-log_odds))
    threshold = sure_from(1 / (1 + np.exp(-boldness * log_odds)), right)
    assert np.log(threshold / (1 - threshold)) / boldness == pytest.approx(np.log(1 / RISK - 1), abs=0.2)


def test_no_font_family_is_in_two_sets():
    packages = f"{fonts.TRAINING} {fonts.CALIBRATION} {fonts.BENCHMARK}".split()
    assert len(packages) == len(set(packages))
