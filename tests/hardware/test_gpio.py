import sys
from pathlib import Path

import pytest

from hardware.gpio import import_lgpio, open_panel
from hardware.panel import Button, PanelFault
from hardware.pins import Pins
from tests.hardware.fake_lgpio import OUTPUT, PULL_UP, Lgpio

PI_4, PI_5 = 0xC03114, 0xD04170


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """Makes this machine a Pi with these chips, whose devices are in `tmp_path`."""

    def become(revision, labels, busy=()):
        lgpio = Lgpio(labels, busy)
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return lgpio

    yield become
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds on to the lgpio that it was imported with


@pytest.mark.parametrize(
    ("revision", "labels", "header"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: "gpio-brcmstb@107d508500", 1: "gpio-brcmstb@107d508520", 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        (PI_5, {11: "gpio-brcmstb@107d517c00", 12: None, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_buttons_and_the_light_work_on_the_chip_with_the_headers_label(
    pi, tmp_path, revision, labels, header
):
    lgpio, presses = pi(revision, labels), []
    red, light = (header, Pins().red), (header, Pins().tray_light)
    with open_panel(presses.append, Pins(), tmp_path) as panel:
        assert (lgpio.opened, lgpio.modes[red], lgpio.debounce_us[red]) == ({header}, PULL_UP, 20_000)
        for level in (0, 1):
            lgpio.drive(*red, level)
        panel.light_tray(True)
        assert (presses, lgpio.modes[light], lgpio.levels[light]) == ([Button.RED], OUTPUT, 1)
    assert (lgpio.opened, lgpio.levels[light]) == (set(), 0)


@pytest.mark.parametrize(
    ("labels", "busy", "fix"),
    [
        ({0: None}, (), "gpio group"),
        ({0: "INT34BB:00"}, (), "--keyboard"),
        ({0: "pinctrl-bcm2711"}, [Pins().red], r"GPIO busy.*settings\.toml"),
    ],
)
def test_pins_that_cannot_be_had_are_a_fault_with_its_fix(pi, tmp_path, labels, busy, fix):
    lgpio = pi(PI_4, labels, busy)
    with pytest.raises(PanelFault, match=fix):
        open_panel(print, Pins(), tmp_path)
    assert not lgpio.opened


def test_lgpio_makes_its_fifo_elsewhere_and_cannot_move_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("import os\nos.mkfifo('.lgd-nfy0')\nos.chdir('/')\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    import_lgpio()
    del sys.modules["lgpio"]
    assert Path.cwd() == tmp_path
    assert not (tmp_path / ".lgd-nfy0").exists()
