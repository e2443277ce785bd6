#!/usr/bin/env bash
# Builds a package for the Pi, and runs what is in it on a Pi 4's core under qemu.
# usage: tools/trials/arm.sh bookworm|trixie SCRATCH      (on Debian, with qemu-user; SCRATCH keeps the downloads)
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=systemd/package/suites.sh
. systemd/package/suites.sh
suite=$1 scratch=$(realpath -m "$2")
root=$scratch/$suite
qemu=$(command -v qemu-aarch64 || command -v qemu-aarch64-static) || { echo "needs: apt install qemu-user" >&2 && exit 1; }
package=$(tools/package.sh "$suite" "$scratch")
know_suite "$suite"

# Only what the package says that it needs, less its services, voices and fonts; so a library that it forgets is missed.
if [ ! -e "$root/unpacked" ]; then
    needs=$(dpkg-deb --field "$package" Depends | tr , '\n' | grep -E '^ ?(lib|python3)' | grep -v picamera2 | paste -sd ,)
    state=$scratch/apt-$suite
    mkdir -p "$state"/{lists,archives}/partial "$root/usr/lib"
    [ "$suite" = bookworm ] || ln -sfT usr/lib "$root/lib"
    touch "$state/status"
    # shellcheck disable=SC2016,SC1091
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" |
        grep '/debian/$' | sed -n 1p)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
        -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-)
    "${apt[@]}" update
    "${apt[@]}" satisfy --download-only --no-install-recommends -y "$needs"
    for need in "$state"/archives/*.deb; do dpkg-deb --fsys-tarfile "$need" | tar --extract --keep-directory-symlink -C "$root"; done
    for library in blas lapack; do ln -sf "$library/lib$library.so.3" "$root/usr/lib/aarch64-linux-gnu/"; done
    "python$python" -m compileall -qq "$root"/usr/lib/python3* 2>/dev/null || true # emulated, it is ten times as slow
    mkdir "$root/proc" # onnxruntime reads this
    printf 'processor\t: 0\nFeatures\t: fp asimd crc32\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: 0xd08\n' >"$root/proc/cpuinfo"
    touch "$root/unpacked"
fi
rm -rf "$root/opt"
dpkg-deb --fsys-tarfile "$package" | tar --extract --directory "$root" ./opt

# The package's Python, such that the processes which it starts are emulated too.
emulated=$root/opt/yardzee/current/bin/python
rm "$emulated"
printf '#!/bin/sh\nexec "%s" -cpu cortex-a72 -L "%s" -0 "%s" "%s" "$@"\n' \
    "$qemu" "$root" "$emulated" "$root/usr/bin/python$python" >"$emulated"
chmod +x "$emulated"
.venv/bin/python -m tools.trials.arm "$emulated" "$scratch"
