#!/usr/bin/env bash
# Runs the real installer in fresh Debian 12 and 13 roots, less the Pi's own packages. See root.sh.
#
#   sudo tests/install/debian_roots.sh [SUITE]...
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
. "$(dirname "$0")/root.sh"
(($#)) || set -- bookworm trixie

for suite in "$@"; do
    echo "#### $suite"
    new_root "$suite"
    in_root bash /src/tests/install/inside_root.sh
    echo "#### $suite passed"
done
