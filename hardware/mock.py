"""Devices with no hardware behind them. They stand in at the lowest level, so the real code above runs."""

from collections.abc import Callable

from gpiozero.pins.mock import MockFactory

from hardware.panel import Button, Panel
from hardware.pins import Pins


class MockPanel(Panel):
    """The real panel on gpiozero's mock pins. `on_press` runs on the thread that calls `press`."""

    def __init__(self, on_press: Callable[[Button], None]) -> None:
        self._pins = Pins()
        self._factory = MockFactory()
        super().__init__(on_press, self._pins, self._factory)

    def press(self, button: Button) -> None:
        pin = self._factory.pin(getattr(self._pins, button))
        pin.drive_low()
        pin.drive_high()
        # Mock pins remember every change, which a kiosk run from the keyboard would pile up for ever.
        for each in self._factory.pins.values():
            each.clear_states()

    @property
    def lit(self) -> frozenset[Button]:
        return frozenset(button for button in Button if self._is_high(getattr(self._pins, f"{button}_lamp")))

    @property
    def tray_is_lit(self) -> bool:
        return self._is_high(self._pins.tray_light)

    def _is_high(self, number: int) -> bool:
        return bool(self._factory.pin(number).state)
