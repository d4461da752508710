#!/usr/bin/env bash
# Runs the real installer in fresh Debian 12 and 13 roots, less the Pi's own packages. Needs root and debootstrap.
#
#   sudo tests/install/debian_roots.sh [SUITE]...
#
# MIRROR names the Debian mirror; the default is the one in this machine's apt sources.
# ROOTS names a folder in which to keep the bare roots between runs.
set -euo pipefail
source=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
# shellcheck disable=SC2016 # $(REPO_URI) is for apt to expand
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
roots=${ROOTS:-$scratch}
(($#)) || set -- bookworm trixie

for suite in "$@"; do
    echo "#### $suite"
    [[ -x $roots/$suite/usr/bin/apt-get ]] ||
        debootstrap --variant=minbase --include=ca-certificates "$suite" "$roots/$suite" "$mirror" >/dev/null
    root=$scratch/installed
    cp -a "$roots/$suite" "$root"
    mkdir "$root/src"
    git -C "$source" archive HEAD | tar -x -C "$root/src"

    # The root reaches packages as this machine does, and starts no services.
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -L "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/outer-certificates.crt"
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    environment=(PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 PIP_CERT=/etc/outer-certificates.crt)
    for name in PIP_INDEX_URL http_proxy https_proxy; do
        if [[ -n ${!name:-} ]]; then environment+=("$name=${!name}"); fi
    done

    unshare --mount --uts --ipc --pid --fork --mount-proc="$root/proc" \
        chroot "$root" env -i "${environment[@]}" bash /src/tests/install/inside_root.sh
    rm -rf --one-file-system "$root"
    echo "#### $suite passed"
done
