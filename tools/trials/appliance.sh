#!/usr/bin/env bash
# Installs Yardzee twice on a fresh Debian 13 under qemu, boots into it, and cuts the power mid-game.
# usage: sudo tools/trials/appliance.sh SCRATCH      (needs qemu-system-x86 and e2fsprogs)
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath "$1")
system=$scratch/appliance

if [ ! -e "$system/vmlinuz" ]; then
    bootstrap trixie "$system" systemd,systemd-sysv,udev,dbus,kmod,python3,linux-image-amd64
fi
rm -rf "$system/root/yardzee"
check_out "$system/root/yardzee"
echo "nameserver 10.0.2.3" >"$system/etc/resolv.conf"
printf '[Match]\nName=e*\n[Network]\nDHCP=yes\n' >"$system/etc/systemd/network/wired.network"
# A root shell on a second serial port, for the trial to type into.
printf '[Service]\nExecStart=/bin/sh -c "stty raw -echo; echo READY; exec cat | bash 2>&1"\nStandardInput=tty\nStandardOutput=tty\nTTYPath=/dev/ttyS1\nEnvironment=HOME=/root\n[Install]\nWantedBy=multi-user.target\n' \
    >"$system/etc/systemd/system/trial.service"
inside "$system" 'systemctl --quiet enable systemd-networkd trial'
rm -f "$scratch/disk"
mkfs.ext4 -q -d "$system" "$scratch/disk" 6G
cd "$root"
python3 -m tools.trials.appliance "$scratch"
