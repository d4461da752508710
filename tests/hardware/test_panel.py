import gc
import sys
from pathlib import Path
from types import SimpleNamespace

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from hardware.gpio import find_header_chip, import_lgpio
from hardware.mock import MockPanel
from hardware.panel import Button, Panel, PanelFault
from hardware.pins import HEADER_PIN, Pins


def test_each_button_is_one_press_even_after_a_collection():
    presses = []
    with MockPanel(presses.append) as panel:
        gc.collect()
        for button in Button:
            panel.press(button)
    assert presses == list(Button)


def test_doubled_and_missing_edges_give_no_second_press_and_stick_nothing():
    presses, factory = [], MockFactory()
    with Panel(presses.append, Pins(), factory) as panel:
        pin = factory.pin(Pins().red)
        assert 0 < pin.bounce <= 0.05
        pin.drive_low()
        pin._call_when_changed()
        assert (presses, panel.held()) == ([Button.RED], {Button.RED})
        pin.drive_high()
        pin._call_when_changed()
        pin.drive_low()
        assert presses == [Button.RED, Button.RED]


def test_moved_pins_are_used_and_the_light_is_only_ever_fully_on_or_off():
    factory = MockFactory()
    with Panel(print, Pins(tray_light=13, ok_lamp=20), factory) as panel:
        light, lamp = factory.pin(13), factory.pin(20)
        panel.light_tray(True)
        panel.light_lamps([Button.OK])
        assert (light.state, light.frequency, lamp.state) == (True, None, True)
    assert [change.state for change in light.states] == [False, True, False]
    assert not lamp.state


def test_lamps_follow_the_latest_wish():
    with MockPanel(print) as panel:
        panel.light_lamps([Button.RED, Button.OK])
        panel.light_lamps([Button.OK, Button.BACK])
        assert panel.lit == {Button.OK, Button.BACK}


def test_a_pin_that_is_taken_lets_go_of_the_others():
    factory = MockFactory()
    with gpiozero.LED(Pins().red, pin_factory=factory):
        light = factory.pin(Pins().tray_light)
        with pytest.raises(gpiozero.GPIOPinInUse):
            Panel(print, Pins(), factory)
        assert light.function == "input"


def test_header_numbers_agree_with_gpiozero():
    board = MockFactory().board_info
    assert {bcm: next(board.find_pin(bcm))[1].number for bcm in range(2, 28)} == HEADER_PIN


class ChipError(Exception):
    pass


def lgpio_with(labels, devices):
    def open_chip(number):
        if labels[number] is None:
            raise ChipError("can not open gpiochip")
        opened.add(number)
        return number

    opened = set()
    for number in labels:
        (devices / f"gpiochip{number}").touch()
    return SimpleNamespace(
        error=ChipError,
        opened=opened,
        gpiochip_open=open_chip,
        gpiochip_close=opened.remove,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 1: "gpio-brcmstb@107d508520", 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d517c00", 12: None, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_chip_is_found_by_label(tmp_path, labels, header):
    lgpio = lgpio_with(labels, tmp_path)
    assert find_header_chip(lgpio, tmp_path) == header
    assert not lgpio.opened


@pytest.mark.parametrize(("labels", "fix"), [({0: None}, "gpio group"), ({0: "INT34BB:00"}, "--keyboard")])
def test_no_header_chip_is_a_fault_with_its_fix(tmp_path, labels, fix):
    with pytest.raises(PanelFault, match=fix):
        find_header_chip(lgpio_with(labels, tmp_path), tmp_path)


def test_lgpio_makes_its_fifo_elsewhere_and_cannot_move_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("import os\nos.mkfifo('.lgd-nfy0')\nos.chdir('/')\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    import_lgpio()
    del sys.modules["lgpio"]
    assert Path.cwd() == tmp_path
    assert not (tmp_path / ".lgd-nfy0").exists()
