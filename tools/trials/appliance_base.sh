#!/usr/bin/env bash
# The machine that appliance.sh starts from: Debian 13, with the release's own package, and some games.
# usage: sudo tools/trials/appliance_base.sh SCRATCH
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath "$1")
system=$scratch/system
released=e7f09e9

# needs CONTROL: what a package depends on, less what varies with its build.
needs() {
    sed -n '/^Depends/,/^Section/{/^ /p}' "$1" | tr -d '\n'
}

[ -e "$system/etc/pip.conf" ] || bootstrap trixie "$system" python3
mkdir -p "$system/root/released" "$system/boot/firmware" "$system/srv/archive/partial"
git -C "$root" archive "$released" | tar -xC "$system/root/released"
echo 'exit 101' | install /dev/stdin "$system/usr/sbin/policy-rc.d"
# Pi OS Lite has the first list already. What only the new package needs waits in a folder that stands for the internet.
inside "$system" "apt-get update -qq
    apt-get install -y -qq --no-install-recommends systemd systemd-sysv udev dbus kmod tiny-initramfs linux-image-amd64 \
        iproute2 iw wireless-regdb dosfstools git python3-venv python3-numpy
    apt-get satisfy -y -qq --no-install-recommends '$(needs "$system/root/released/systemd/package/control")'
    apt-get satisfy -y -qq --no-install-recommends --download-only -o Dir::Cache::Archives=/srv/archive \
        '$(needs "$root/systemd/package/control")'
    apt-get clean" >>"$system.log"
(cd "$system/srv/archive" && dpkg-scanpackages . >Packages 2>/dev/null)
echo 'deb [trusted=yes] file:/srv/archive ./' >"$system/etc/apt/sources.list"

# shellcheck disable=SC2016
inside "$system" 'cd /root/released
    dpkg --install "$(tools/package.sh trixie /trial/packages --arch amd64 --no-picamera2)"
    rm /trial/packages/*.deb
    install -o yardzee -g yardzee -m 644 tests/samples/v1/{games.sqlite,settings.toml} /var/lib/yardzee' >>"$system.log"
rm "$system/usr/sbin/policy-rc.d" "$system"/var/lib/apt/lists/*_*
echo "YARDZEE_OPTIONS=--source none --port 8000" >"$system/etc/yardzee/environment"

printf '/dev/vdb /boot/firmware vfat defaults 0 0\n/dev/vdc /trial ext4 ro 0 0\n' >"$system/etc/fstab"
printf 'uinput\nmac80211_hwsim\n' >"$system/etc/modules-load.d/trial.conf"
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1\n' >"$system/etc/NetworkManager/conf.d/phone.conf"
# shellcheck disable=SC2016
inside "$system" 'systemctl --quiet mask serial-getty@ttyS0 apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer fstrim.timer
    mktirfs -o /boot/trial.img -m no -M no --include-modules=virtio_blk,ext4 "$(ls /lib/modules)"'
rm -f "$scratch/base.new"
mkfs.ext4 -q -d "$system" "$scratch/base.new" 6G
mv "$scratch/base.new" "$scratch/base.img"
