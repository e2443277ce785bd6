#!/bin/bash
# Counts the instructions of a calibrated reading on a Pi 4's core, under qemu.
#
#   tools/arm_count.sh PLUGIN.c LABELS.jsonl [THROWS]
#
# PLUGIN.c is a qemu plugin that prints the instructions run between calls of getppid().
# Needs Debian 12 with gcc and qemu-user. An ARM Python is unpacked once, into $SYSROOT.
set -euo pipefail
[ $# -ge 2 ] || { sed -n '2,7s/^# \?//p' "$0" >&2; exit 2; }
plugin=$(realpath "$1") labels=$(realpath "$2") root=${SYSROOT:-${TMPDIR:-/tmp}/yardzee-arm}
cd "$(dirname "$0")/.."

if [ ! -e "$root/unpacked" ]; then
    mkdir -p "$root"/apt/{lists,archives}/partial
    touch "$root/apt/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$root/apt"
        -o Dir::State::status="$root/apt/status" -o Dir::Cache="$root/apt")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends -y python3 python3-numpy libstdc++6 zlib1g
    for package in "$root"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    for library in blas lapack; do
        ln -sf "$library/lib$library.so.3" "$root/usr/lib/aarch64-linux-gnu/"
    done
    pip=(.venv/bin/pip install -q --target "$root/wheels" --only-binary :all: --python-version 3.11
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
    "${pip[@]}" --no-deps opencv-python-headless==4.11.0.86
    "${pip[@]}" pydantic pillow
    touch "$root/unpacked"
fi

gcc -O2 -fno-builtin -shared -fPIC "$plugin" -o "$root/count.so"
PYTHONPATH="$root/wheels" qemu-aarch64 -cpu cortex-a72 -L "$root" -plugin "$root/count.so" \
    "$root/usr/bin/python3" -m tools.benchmarks.counted "$labels" "${3:-4}"
