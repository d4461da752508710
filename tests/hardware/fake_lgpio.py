"""A stand-in for lgpio, beneath gpiozero's real lgpio back end. Chips are named by their labels."""

from types import SimpleNamespace

OUTPUT, PULL_UP, PULL_DOWN, PULL_NONE = 1 << 1, 1 << 5, 1 << 6, 1 << 7


class Lgpio:
    """A label of None is a chip that this user may not open."""

    error = type("error", (Exception,), {})
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = PULL_UP, PULL_DOWN, PULL_NONE

    def __init__(self, labels, busy=()):
        self._labels, self._busy = labels, busy
        self.opened = set()
        self.modes, self.levels, self.debounce_us, self._callbacks = {}, {}, {}, {}  # by chip and line

    def drive(self, chip, line, level):
        self.levels[chip, line] = level
        self._callbacks[chip, line](chip, line, level, 0)

    def gpiochip_open(self, chip):
        if self._labels.get(chip) is None:
            raise self.error("can not open gpiochip")
        self.opened.add(chip)
        return chip

    def gpiochip_close(self, chip):
        self.opened.remove(chip)

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self._labels[chip]]

    def gpio_claim_input(self, chip, line, flags=0):
        if line in self._busy:
            raise self.error("GPIO busy")
        self.modes[chip, line], self.levels[chip, line] = flags, int(flags == PULL_UP)

    def gpio_claim_output(self, chip, line):
        self.modes[chip, line], self.levels[chip, line] = OUTPUT, 0

    def gpio_claim_alert(self, chip, line, _edges, flags):
        self.gpio_claim_input(chip, line, flags)

    def gpio_free(self, chip, line):
        del self.modes[chip, line]

    def gpio_get_mode(self, chip, line):
        return self.modes[chip, line]

    def gpio_read(self, chip, line):
        return self.levels[chip, line]

    def gpio_write(self, chip, line, level):
        assert self.modes[chip, line] == OUTPUT
        self.levels[chip, line] = int(level)

    def gpio_set_debounce_micros(self, chip, line, microseconds):
        self.debounce_us[chip, line] = microseconds

    def callback(self, chip, line, _edges, function):
        self._callbacks[chip, line] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop((chip, line)))
