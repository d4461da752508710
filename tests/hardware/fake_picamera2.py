"""A strict stand-in for picamera2, with the real one's traps. Where that would hang, this raises Hang."""

import os
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import numpy as np

# Size, frames a second, the part of the sensor that is read, and bits.
IMX708 = [
    ((1536, 864), 120.13, (768, 432, 3072, 1728), 10),
    ((2304, 1296), 56.03, (0, 0, 4608, 2592), 10),
    ((4608, 2592), 14.35, (0, 0, 4608, 2592), 10),
]
IMX219 = [
    (size, fps, crop, bits)
    for bits in (10, 8)
    for size, fps, crop in [
        ((640, 480), 103.33, (1000, 752, 1280, 960)),
        ((1640, 1232), 41.85, (0, 0, 3280, 2464)),
        ((1920, 1080), 47.57, (680, 692, 1920, 1080)),
        ((3280, 2464), 21.19, (0, 0, 3280, 2464)),
    ]
]
TINY = [((704, 396), 30.0, (0, 0, 704, 396), 10)]

CONTROLS = {"ExposureTime", "AnalogueGain", "AwbEnable", "ExposureValue", "AeFlickerMode", "AeFlickerPeriod"}
FOCUS_CONTROLS = {"AfMode", "AfTrigger", "LensPosition"}
CONTROL_DELAY_FRAMES = 4
SCAN_FRAMES = 12
RED = (20, 20, 120)


class Hang(BaseException):
    """Not an Exception, so that nothing under test can swallow it."""


@dataclass
class Rig:
    """The world outside the library: what is plugged in, and what it sees."""

    modes: list = field(default_factory=lambda: TINY)
    motor: bool = True
    plugged: bool = True
    stalled: bool = False
    heap_ready: bool = True
    holder: object = None
    light: float = 1.0
    sharp_at: float | None = 3.1  # dioptres; None if there is nothing to focus on
    padding: int = 0
    main_format: str | None = None
    device: object = None

    def library(self):
        listed = SimpleNamespace(plugged=self.plugged)
        manager = SimpleNamespace(reset=lambda: setattr(listed, "plugged", self.plugged))
        fields = {"rig": self, "_listed": listed, "_cm": manager}
        return type("Picamera2", (Picamera2,), fields)


class Picamera2:
    @classmethod
    def global_camera_info(cls):
        return [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}] if cls._listed.plugged else []

    def __init__(self):
        reading_end, self.notifyme_w = os.pipe()
        os.close(reading_end)
        self.is_open = self.started = False
        self.global_camera_info()[0]
        if self.rig.holder is not None:
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.rig.holder = self.rig.device = self
        self.is_open = True
        self.camera_controls = dict.fromkeys(CONTROLS | (FOCUS_CONTROLS if self.rig.motor else set()))
        self.camera_config = {}
        self.applied, self._coming, self._asked = {}, [], {}
        self.frames = self.jobs = self.requests_out = self.scans = self._scan_left = 0
        self.exposure_us, self.lens, self._af_state = 10_000.0, 1.0, 0
        self._queued_light = None
        if not self.rig.heap_ready:
            raise PermissionError(13, "Permission denied", "/dev/dma_heap/vidbuf_cached")

    @property
    def sensor_modes(self):
        assert not self.started, "sensor_modes reconfigures the camera"
        self.camera_config = {"main": {"format": "XBGR8888", "size": (640, 480)}}
        keys = ("size", "fps", "crop_limits", "bit_depth")
        return [dict(zip(keys, mode, strict=True)) for mode in self.rig.modes]

    def create_video_configuration(self, main, lores=None, sensor=None, buffer_count=6):
        return {"main": dict(main), "lores": lores and dict(lores), "sensor": sensor, "buffers": buffer_count}

    def configure(self, config):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        if config["lores"]["format"] != "YUV420":
            raise RuntimeError("lores stream must be YUV")
        if any(np.greater(config["lores"]["size"], config["main"]["size"])):
            raise RuntimeError("lores stream dimensions may not exceed main stream")
        config["main"]["format"] = self.rig.main_format or config["main"]["format"]
        self.camera_config, self._asked = config, {}

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._asked |= controls

    def start(self):
        if not self.started:
            self.started, self._queued_light = True, 0.0
            self._coming = [{}] * CONTROL_DELAY_FRAMES
            self._apply(self._asked)
            self._asked = {}

    def capture_request(self, wait=None, flush=None):
        if self.rig.stalled or not self.started or self.requests_out >= self.camera_config["buffers"]:
            self.jobs += 1
            raise TimeoutError if isinstance(wait, float) else Hang("capture with no frames coming")
        stale, self._queued_light = self._queued_light, None
        self._coming.append(self._asked)
        self._asked = {}
        self._apply(self._coming.pop(0))
        self._run_algorithms()
        self.frames += 1
        self.requests_out += 1
        return Request(self, self.rig.light if flush or stale is None else stale)

    def cancel_all_and_flush(self):
        self.jobs = 0

    def stop(self):
        if self.started and self.jobs:
            raise Hang("stop() behind a capture that timed out")
        self.started = False

    def close(self):
        if self.is_open:
            self.stop()
            self.is_open, self.rig.holder = False, None
            os.close(self.notifyme_w)

    def _apply(self, controls):
        self.applied |= controls
        if controls.get("AfTrigger") == 0 and self.applied.get("AfMode") == 1:
            self.scans, self._scan_left = self.scans + 1, SCAN_FRAMES
        if "LensPosition" in controls and self.applied.get("AfMode", 0) == 0:
            self.lens = controls["LensPosition"]

    def _run_algorithms(self):
        if fixed := self.applied.get("ExposureTime"):
            self.exposure_us = fixed
        else:
            self.exposure_us *= (10_000 / self.rig.light / self.exposure_us) ** 0.4
        if self._scan_left:
            self._scan_left -= 1
            self._af_state = 1 if self._scan_left else 2 if self.rig.sharp_at else 3
            self.lens = self.rig.sharp_at if self._af_state == 2 else 9.0


class Request:
    def __init__(self, device, light):
        self._device = device
        self._colour = np.clip(np.array(RED) * light * device.exposure_us / 10_000, 0, 255).astype(np.uint8)
        self._metadata = {"ExposureTime": round(device.exposure_us), "AnalogueGain": 1.0}
        if device.rig.motor:
            self._metadata |= {"AfState": device._af_state, "LensPosition": device.lens}

    def get_metadata(self):
        assert self._device, "used after release"
        return self._metadata

    def make_array(self, name):
        stream = self._device.camera_config[name]
        width, height = stream["size"]
        bgr = np.zeros((height, width + (self._device.rig.padding if name == "lores" else 0), 3), np.uint8)
        cv2.rectangle(bgr, (0, 0), bgr.shape[1::-1], (255, 255, 0), cv2.FILLED)
        cv2.rectangle(bgr, (0, 0), (width - 1, height), self._colour.tolist(), cv2.FILLED)
        if stream["format"] == "YUV420":
            return cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420)
        return {"RGB888": bgr, "BGR888": bgr[..., ::-1]}[stream["format"]]

    def release(self):
        self._device.requests_out -= 1
        self._device = None
