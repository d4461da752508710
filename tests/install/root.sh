# shellcheck shell=bash
# Sourced by the scripts that need a fresh Debian root. They need root and debootstrap.
#
# MIRROR names the Debian mirror; the default is the one in this machine's apt sources.
# ROOTS names a folder in which to keep the bare roots between runs.
source=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
# shellcheck disable=SC2016 # $(REPO_URI) is for apt to expand
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
root=$scratch/root

# Makes $root a bare Debian of this suite, with the last commit in /src.
new_root() {
    local bare=${ROOTS:-$scratch}/$1
    [[ -x $bare/usr/bin/apt-get ]] ||
        debootstrap --variant=minbase --include=ca-certificates "$1" "$bare" "$mirror" >/dev/null
    rm -rf --one-file-system "$root"
    cp -a "$bare" "$root"
    mkdir "$root/src"
    git -C "$source" archive HEAD | tar -x -C "$root/src"

    # The root reaches packages as this machine does, and starts no services.
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -L "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/outer-certificates.crt"
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
}

in_root() {
    local name environment=(PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8)
    environment+=(DEBIAN_FRONTEND=noninteractive PIP_CERT=/etc/outer-certificates.crt)
    for name in PIP_INDEX_URL http_proxy https_proxy; do
        if [[ -n ${!name:-} ]]; then environment+=("$name=${!name}"); fi
    done
    unshare --mount --uts --ipc --pid --fork --mount-proc="$root/proc" \
        chroot "$root" env -i "${environment[@]}" "$@"
}
