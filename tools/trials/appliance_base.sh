#!/usr/bin/env bash
# The machine that appliance.sh starts from: Debian 13, with the released Yardzee put on it by its own installer.
# usage: sudo tools/trials/appliance_base.sh SCRATCH
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath "$1")
system=$scratch/system
released=46db187

[ -e "$system/etc/pip.conf" ] || bootstrap trixie "$system" python3
# Pi OS Lite has the first list already. The second is the package's, less what depends on the build.
needs=$(sed -n '/^Depends/,/^Section/{/^ /p}' "$root/systemd/package/control" | tr -d '\n')
echo 'exit 101' | install /dev/stdin "$system/usr/sbin/policy-rc.d"
inside "$system" "apt-get update -qq
    apt-get install -y -qq --no-install-recommends systemd systemd-sysv udev dbus kmod tiny-initramfs linux-image-amd64 \
        iproute2 iw wireless-regdb dosfstools git python3-venv python3-numpy
    apt-get satisfy -y -qq --no-install-recommends '$needs'
    apt-get clean" >>"$system.log"
rm "$system/usr/sbin/policy-rc.d"

# The installer runs here, many times faster than in the machine. NetworkManager does not, so nmcli writes its file.
mkdir -p "$system/run/systemd/system" "$system/root/released" "$system/boot/firmware"
git -C "$root" archive "$released" | tar -xC "$system/root/released"
install /dev/stdin "$system/usr/local/bin/nmcli" <<'END'
#!/bin/sh
umask 077
exec /usr/bin/nmcli --offline "$@" >/etc/NetworkManager/system-connections/yardzee-hotspot.nmconnection
END
inside "$system" "export SYSTEMD_OFFLINE=1
    PATH=/usr/local/bin:\$PATH /root/released/systemd/install.sh --hotspot 'Old \"lawn\"' 'pa\$\$word 1' GB
    install -o yardzee -g yardzee -m 644 /root/released/tests/samples/v1/{games.sqlite,settings.toml} /var/lib/yardzee
    /usr/local/bin/yardzee export --format json >/root/released-games.json"
rm -r "$system/usr/local/bin/nmcli" "$system/run/systemd/system" "$system"/var/lib/apt/lists/*_*
echo "YARDZEE_OPTIONS=--source none --port 8000" >"$system/etc/yardzee/environment"

# A root shell on a second serial port, for the trial to type into.
cat >"$system/etc/systemd/system/trial.service" <<'END'
[Service]
ExecStart=/bin/sh -c "stty raw -echo; echo READY; exec cat | bash 2>&1"
StandardInput=tty
StandardOutput=tty
TTYPath=/dev/ttyS1
Environment=HOME=/root
[Install]
WantedBy=multi-user.target
END
mkdir -p "$system/trial"
printf '/dev/vdb /boot/firmware vfat defaults 0 0\n/dev/vdc /trial ext4 ro 0 0\n' >"$system/etc/fstab"
printf 'uinput\nmac80211_hwsim\n' >"$system/etc/modules-load.d/trial.conf"
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1\n' >"$system/etc/NetworkManager/conf.d/phone.conf"
# shellcheck disable=SC2016
inside "$system" 'systemctl --quiet enable trial
    systemctl --quiet mask serial-getty@ttyS0 apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer fstrim.timer
    mktirfs -o /boot/trial.img -m no -M no --include-modules=virtio_blk,ext4 "$(ls /lib/modules)"'
rm -f "$scratch/base.new"
mkfs.ext4 -q -d "$system" "$scratch/base.new" 6G
mv "$scratch/base.new" "$scratch/base.img"
