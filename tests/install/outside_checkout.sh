#!/usr/bin/env bash
# Installs the last commit from a wheel and from a git URL, and runs `demo` and `read` away from the checkout.
set -euo pipefail
source=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset DISPLAY WAYLAND_DISPLAY PYTHONPATH
export TMPDIR=$scratch WOUNDTABLE_DATA=$scratch/data SDL_VIDEODRIVER=dummy

try() {
    echo "#### from $1"
    "${PYTHON:-python3}" -m venv "$1"
    "$1/bin/pip" install --quiet "$2"
    "$1/bin/woundtable" demo
    "$1/bin/python" - <<'PYTHON'
import cv2

from kiosk.sim.tray import TUMBLE_S, SimTray
from rules.zones import Zone

now = 0.0
tray = SimTray(lambda: now)
tray.start()
tray.throw(Zone.ARMS, 5)
now += TUMBLE_S + 1
cv2.imwrite("tray.jpg", tray.frame().full)
PYTHON
    "$1/bin/woundtable" read tray.jpg | tee reading.json
    grep -q '"face": 5, "zone": "arms"' reading.json
}

git clone --quiet "$source" clone
"${PYTHON:-python3}" -m venv builder
builder/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
rm -rf clone
try wheel dist/woundtable-*.whl
try git "git+file://$source"
echo "#### both passed"
