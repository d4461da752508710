#!/usr/bin/env bash
# Checks that a Pi compiles nothing: every dependency has an aarch64 wheel that suits each release's
# Python, C library and numpy. Also checks that pygame-ce's can draw without a desktop.
set -euo pipefail
source=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
python=$source/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$scratch" "$source"

check() {
    local release=$1 version=$2 glibc=$3 numpy=$4 minor
    local platforms=(--platform manylinux2014_aarch64)
    for minor in $(seq 17 "$glibc"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    "$python" -m pip download --quiet --only-binary :all: --python-version "$version" "${platforms[@]}" \
        --dest "$scratch/$release" "$scratch"/woundtable-*.whl "numpy==$numpy"
    "$python" - "$scratch/$release"/pygame_ce-*.whl <<'PYTHON'
import sys
import zipfile

wheel = zipfile.ZipFile(sys.argv[1])
(sdl,) = (name for name in wheel.namelist() if "/libSDL2-" in name)
sys.exit(0 if b"KMSDRM" in wheel.read(sdl) else f"{sdl} was built without KMSDRM")
PYTHON
    echo "$release, Python $version: $(find "$scratch/$release" -name '*.whl' | wc -l) wheels, KMSDRM present"
}

check Bookworm 3.11 36 1.24.2
check Trixie 3.13 41 2.2.4
