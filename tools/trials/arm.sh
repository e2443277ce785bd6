#!/usr/bin/env bash
# Builds Bookworm's package, and runs what is in it on a Pi 4's core under qemu.
# usage: tools/trials/arm.sh SCRATCH      (on Debian 12, with qemu-user; SCRATCH keeps the downloads)
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(realpath -m "$1")
root=$scratch/root
qemu=$(command -v qemu-aarch64 || command -v qemu-aarch64-static) || { echo "needs: apt install qemu-user" >&2 && exit 1; }
package=$(tools/package.sh bookworm "$scratch")

# Only what the package says that it needs, less its services, voices and fonts; so a library that it forgets is missed.
if [ ! -e "$root/unpacked" ]; then
    needs=$(dpkg-deb --field "$package" Depends | tr , '\n' | grep -E '^ ?(lib|python3)' | grep -v picamera2 | paste -sd ,)
    state=$scratch/apt
    mkdir -p "$state"/{lists,archives}/partial "$root"
    touch "$state/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state")
    "${apt[@]}" update || true # this machine may have other sources, with nothing for arm64
    "${apt[@]}" satisfy --download-only --no-install-recommends -y "$needs"
    for need in "$state"/archives/*.deb; do dpkg-deb --extract "$need" "$root"; done
    for library in blas lapack; do ln -sf "$library/lib$library.so.3" "$root/usr/lib/aarch64-linux-gnu/"; done
    .venv/bin/python -m compileall -qq "$root"/usr/lib/python3.11 "$root"/usr/lib/python3/dist-packages || true
    mkdir "$root/proc" # onnxruntime reads this
    printf 'processor\t: 0\nFeatures\t: fp asimd crc32\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: 0xd08\n' >"$root/proc/cpuinfo"
    touch "$root/unpacked"
fi
rm -rf "$root/opt"
dpkg-deb --fsys-tarfile "$package" | tar --extract --directory "$root" ./opt

# The package's Python, such that the processes which it starts are emulated too.
python=$root/opt/yardzee/current/bin/python
rm "$python"
printf '#!/bin/sh\nexec "%s" -cpu cortex-a72 -L "%s" -0 "%s" "%s" "$@"\n' \
    "$qemu" "$root" "$python" "$root/usr/bin/python3.11" >"$python"
chmod +x "$python"
.venv/bin/python -m tools.trials.arm "$python" "$scratch"
