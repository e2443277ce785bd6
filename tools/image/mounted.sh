#!/usr/bin/env bash
# Part of image.sh: mounts WORK/rootfs.img and runs inside.sh there. It must have namespaces of its own.
# usage: mounted.sh WORK PACKAGE.deb
set -euo pipefail
parts=$(dirname "$0") work=$1 package=$2
root=$work/root

# lend FILE PLACE: the system sees our file in the place of its own, which stays as it was.
lend() {
    [ ! -f "$root$2" ] || [ -L "$root$2" ] || mount --bind "$1" "$root$2"
}

mkdir "$root"
mount -o loop "$work/rootfs.img" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --bind "$work/boot" "$root/boot/firmware"
for place in run tmp; do mount -t tmpfs tmpfs "$root/$place"; done
lend /etc/resolv.conf /etc/resolv.conf
# Pi OS builds an initramfs for the disks of the machine that it runs on, and this is another machine.
echo update_initramfs=no >"$work/no-initramfs"
lend "$work/no-initramfs" /etc/initramfs-tools/update-initramfs.conf

if ! chroot "$root" /bin/true 2>/dev/null; then
    echo "image.sh: this machine cannot run arm64 programs. Run: sudo apt install qemu-user-static" >&2
    exit 1
fi
cp "$package" "$root/tmp/yardzee.deb"
cp "$parts/inside.sh" "$parts/../../systemd/apt-satisfy.sh" "$root/tmp/"
hostname yardzee # so that this machine's name is written nowhere
chroot "$root" env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
    ${http_proxy:+"http_proxy=$http_proxy"} bash /tmp/inside.sh
umount --recursive --lazy "$root/dev"
umount --recursive "$root"
