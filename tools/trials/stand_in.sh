#!/usr/bin/env bash
# Makes SCRATCH/stock.img.xz, which stands in for Raspberry Pi OS Lite: Debian 13 for arm64, in Pi OS's layout and
# with its traps. Debian's kernel, which qemu is handed, stays in SCRATCH/stock/boot.
# usage: tools/trials/stand_in.sh SCRATCH      (card.sh runs it, once arm64 programs can run)
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
scratch=$(realpath "$1")
system=$scratch/stock
disk_id=5eed1e55
boot_start=16384 root_start=1064960 # in sectors, as on Pi OS

# mock NAME VERSION [DEPENDS]: an empty package, in a folder that stands for the Pi's archive.
mock() {
    local tree=$scratch/mock
    mkdir -p "$tree/DEBIAN" "$system/srv/archive"
    printf 'Package: %s\nVersion: %s\nArchitecture: arm64\nMaintainer: none\nDescription: mock\nDepends: %s\n' \
        "$1" "$2" "${3:-libc6}" >"$tree/DEBIAN/control"
    dpkg-deb --build "$tree" "$system/srv/archive/$1_$2.deb" >/dev/null
}

install_system() {
    [ -x "$system/usr/bin/apt-get" ] || debootstrap --arch=arm64 --variant=minbase trixie "$system" >"$system.log"
    echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/trial"
    echo 'exit 101' | install /dev/stdin "$system/usr/sbin/policy-rc.d"
    mkdir -p "$system/etc/initramfs-tools/conf.d"
    printf 'MODULES=list\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\n' >"$system/etc/initramfs-tools/conf.d/trial"
    # shellcheck disable=SC2016
    inside "$system" 'apt-get update -qq
        apt-get install -y -qq --no-install-recommends systemd systemd-sysv udev dbus kmod initramfs-tools \
            network-manager wpasupplicant openssh-server iproute2 python3 tzdata
        printf "virtio_pci\nvirtio_blk\next4\n" >>/etc/initramfs-tools/modules
        apt-get install -y -qq --no-install-recommends linux-image-arm64
        apt-get clean' >>"$system.log" 2>&1
    # qemu needs none of these, and they are half of the image.
    rm -rf "$system"/usr/lib/modules/*/kernel/{sound,drivers/{net/{wireless,ethernet},media,scsi,infiniband,iio,gpu/drm/{amd,nouveau,xe}}}
    rm -r "$system/usr/sbin/policy-rc.d" "$system/etc/initramfs-tools/conf.d/trial"
}

# The archive has a newer libcamera than the card, so picamera2 cannot be installed unless the card's is removed.
add_camera_libraries() {
    mock libcamera-ipa 0.5
    mock libcamera0.5 0.5 "libcamera-ipa (= 0.5)"
    inside "$system" 'dpkg --install /srv/archive/*.deb; rm /srv/archive/*' >>"$system.log"
    mock libcamera-ipa 0.6
    mock libcamera0.6 0.6 "libcamera-ipa (= 0.6)"
    mock python3-picamera2 1 libcamera0.6
    (cd "$system/srv/archive" && dpkg-scanpackages . >Packages 2>/dev/null)
    echo 'deb [trusted=yes] file:/srv/archive ./' >"$system/etc/apt/sources.list.d/raspi.list"
}

# unit NAME CONDITIONS COMMAND [MORE]
unit() {
    printf '[Unit]\n%b\n[Service]\nType=oneshot\nExecStart=%s\n%b\n[Install]\nWantedBy=multi-user.target\n' \
        "$2" "$3" "${4:-}" >"$system/usr/lib/systemd/system/$1.service"
    systemctl --quiet --root "$system" enable "$1"
}

add_first_boot() {
    # The wizard that asks for a user, and waits on the screen for a keyboard.
    unit userconfig "Before=getty@tty1.service" "/bin/sh -c 'echo Enter a new username; read name'" \
        "StandardInput=tty-force\nTTYPath=/dev/tty1"
    printf '#!/bin/sh\nsystemctl enable getty@tty1\n' | install /dev/stdin "$system/usr/bin/cancel-rename"
    unit regenerate_ssh_host_keys ConditionFirstBoot=yes "/usr/bin/ssh-keygen -A"
    unit rpi-resize "ConditionFirstBoot=yes\nConditionKernelCommandLine=resize" "/usr/bin/touch /var/lib/resized"
    sed -i 's/^MODULES=.*/MODULES=dep/' "$system/etc/initramfs-tools/initramfs.conf"
    # Pi OS's user has no password now, but did for years.
    inside "$system" 'id pi &>/dev/null || useradd --create-home pi; echo pi:raspberry | chpasswd' >>"$system.log" 2>&1
    rm -f "$system"/etc/ssh/ssh_host_* "$system/var/lib/dbus/machine-id" "$system"/var/lib/apt/lists/*_*
    echo uninitialized >"$system/etc/machine-id"
    echo raspberrypi >"$system/etc/hostname"
    printf '127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n' >"$system/etc/hosts"
    echo "nameserver 127.0.0.8" >"$system/etc/resolv.conf" # one that answers nobody
    printf 'A stand-in\nIt says that it is from pi-gen, stage2\n' >"$system/etc/rpi-issue"
    mkdir -p "$system/boot/firmware"
    printf 'PARTUUID=%s-01 /boot/firmware vfat defaults 0 2\nPARTUUID=%s-02 / ext4 defaults,noatime 0 1\n' \
        "$disk_id" "$disk_id" >"$system/etc/fstab"
}

make_image() {
    local image=$scratch/stock.img size_mib
    size_mib=$(($(du -sm "$system" | cut -f 1) * 5 / 4 + 200))
    rm -f "$image"
    truncate --size $((root_start * 512 + size_mib * 2 ** 20)) "$image"
    printf 'label: dos\nlabel-id: 0x%s\n%s,%s,c\n%s,,83\n' \
        "$disk_id" "$boot_start" $((root_start - boot_start)) "$root_start" | sfdisk --quiet "$image"
    mformat -i "$image@@${boot_start}s" -F -T $((root_start - boot_start)) -v bootfs ::
    echo "console=serial0,115200 console=tty1 root=PARTUUID=$disk_id-02 rootfstype=ext4 fsck.repair=yes rootwait resize" |
        mcopy -i "$image@@${boot_start}s" - ::cmdline.txt
    mkfs.ext4 -q -L rootfs -d "$system" -E offset=$((root_start * 512)) "$image" "${size_mib}M"
    xz -0 --threads 0 --force "$image"
}

install_system
add_camera_libraries
add_first_boot
make_image
