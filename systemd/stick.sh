#!/bin/sh
# Offers the USB stick /dev/$1 to the kiosk. It is mounted only while it is in use, so it can be pulled at rest.
set -eu
# A Pi may have booted from it.
if findmnt --source "/dev/$1" >/dev/null || findmnt --fstab --evaluate --source "/dev/$1" >/dev/null; then
    exit 0
fi
options=uid=$(id -u yardzee),gid=$(id -g yardzee),nosuid,nodev,noexec,noatime,iocharset=utf8
# With utf8 as its character set, FAT would tell A from a.
[ "$(blkid -o value -s TYPE "/dev/$1")" != vfat ] || options=${options%,iocharset=utf8},utf8,flush
exec systemd-mount --no-block --collect --fsck=no --automount=yes --bind-device --timeout-idle-sec=2 \
    --options "$options" "/dev/$1" "/media/usb-$1"
