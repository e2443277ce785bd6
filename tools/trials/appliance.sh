#!/usr/bin/env bash
# Builds this checkout's package for x86, and sees it through a kiosk's life on Debian 13 under qemu, with no network.
# usage: sudo tools/trials/appliance.sh SCRATCH [STAGE]
# SCRATCH keeps the base system and the wheels for next time. With STAGE, it goes on from that stage of the last run.
# The machine's log is SCRATCH/console.log.
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath -m "$1")
system=$scratch/system
given=$system/trial # the machine finds this on a disk of its own
mkdir -p "$scratch"
cd "$root"

for tool in debootstrap dpkg-scanpackages qemu-system-x86_64 qemu-img mkfs.ext4 mkfs.vfat mkfs.exfat mcopy; do
    command -v "$tool" >/dev/null || {
        echo "needs: apt install debootstrap dpkg-dev qemu-system-x86 qemu-utils e2fsprogs dosfstools exfatprogs mtools" >&2
        exit 1
    }
done
[ -e "$scratch/base.img" ] || tools/trials/appliance_base.sh "$scratch"

rm -rf "$given/yardzee"
mkdir -p "$given/yardzee"
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --files-from - 2>/dev/null | tar --extract --directory "$given/yardzee"
package=$(inside "$system" '/trial/yardzee/tools/package.sh trixie /trial/packages --arch amd64 --no-picamera2')
find "$given/packages" -name '*.deb' -not -name "${package##*/}" -delete

# A later release to roll back from, and the advice table, which is slow to build.
if [ ! "$given/later.deb" -nt "$system$package" ]; then
    later=$system/root/later
    rm -rf "$later"
    dpkg-deb --raw-extract "$system$package" "$later"
    sed -i 's/^Version: .*/Version: 99+20990101.000000.trixie/' "$later/DEBIAN/control"
    inside "$system" 'YARDZEE_CACHE=/trial/cache /root/later/opt/yardzee/venv/bin/python -B -c \
        "from kiosk.storage.advice_cache import load_table; load_table()"'
    dpkg-deb -Zzstd -z1 --build "$later" "$given/later.deb" >/dev/null
    rm -rf "$later"
fi
rm -f "$scratch/given.img"
mkfs.ext4 -q -d "$given" "$scratch/given.img" 1G >/dev/null
python3 -m tools.trials.appliance "$scratch" "${@:2}"
