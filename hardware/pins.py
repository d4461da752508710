"""Which GPIO pin does what. wiring.md shows the same table, and a test holds the two together."""

from dataclasses import asdict, dataclass

# BCM number to position on the 40-pin header. GPIO 0 and 1 are kept for HAT memory.
HEADER_PIN = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37, 27: 13,
}  # fmt: skip


@dataclass(frozen=True)
class Pins:
    """BCM numbers. The outputs are pins that pull low at power-up, so nothing lights while the Pi boots."""

    left: int = 5
    right: int = 6
    ok: int = 17
    back: int = 27
    red: int = 26
    left_lamp: int = 22
    right_lamp: int = 23
    ok_lamp: int = 24
    back_lamp: int = 25
    red_lamp: int = 16
    tray_light: int = 12

    def __post_init__(self) -> None:
        taken: dict[int, str] = {}
        for name, number in asdict(self).items():
            if number not in HEADER_PIN:
                raise ValueError(f"{name} = {number} is not a BCM number from 2 to 27")
            if number in taken:
                raise ValueError(f"{taken[number]} and {name} are both on GPIO {number}")
            taken[number] = name
