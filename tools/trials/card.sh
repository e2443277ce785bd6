#!/usr/bin/env bash
# Runs image.sh on a stand-in for Pi OS Lite, checks the card for each trap, and boots two copies with no network.
# usage: sudo tools/trials/card.sh SCRATCH [STAGE]      (after ./run test, as it uses .venv)
# SCRATCH keeps the stand-in and the wheels for next time. With STAGE, it goes on from that stage of the last run.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(realpath -m "$1")
mkdir -p "$scratch"

for tool in debootstrap dpkg-scanpackages qemu-system-aarch64 qemu-aarch64-static mcopy sfdisk xz; do
    command -v "$tool" >/dev/null || {
        echo "needs: apt install debootstrap dpkg-dev qemu-system-arm qemu-user-static mtools fdisk xz-utils" >&2
        exit 1
    }
done
# Where no systemd has told the kernel how to run arm64 programs, it is told for as long as the trial lasts.
binfmt=/proc/sys/fs/binfmt_misc
if [ ! -e $binfmt/qemu-aarch64 ] && [ "$(uname -m)" != aarch64 ]; then
    exec unshare --mount sh -ec "mount -t binfmt_misc none $binfmt
        [ -e $binfmt/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$binfmt/register
        exec tools/trials/card.sh \"\$@\"" sh "$scratch" "${@:2}"
fi

[ -e "$scratch/stock.img.xz" ] || tools/trials/stand_in.sh "$scratch"
package=$(tools/package.sh trixie "$scratch")
export XZ_OPT=-0 # the usual level takes ten times as long
.venv/bin/python -m tools.trials.card "$scratch" "$package" "${@:2}"
