#!/usr/bin/env bash
# Makes Yardzee's card image, and its manifest for Raspberry Pi Imager, from the image of Raspberry Pi OS Lite.
#
#   sudo tools/image.sh STOCK.img.xz PACKAGE.deb DIR
#
# It needs the internet, and 8 GB free in DIR. IMAGE_URL names the folder on the web that the results will be put in.
set -euo pipefail
umask 022
export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin MTOOLS_SKIP_CHECK=1
parts=$(cd "$(dirname "$0")/image" && pwd)
needs="e2fsprogs fdisk mtools python3 xz-utils"
working_room=2G # for apt, while it installs
spare_mib=400   # for the first boot, before the partition has grown
sector=512

fail() {
    echo "image.sh: $1" >&2
    exit 1
}

step() {
    echo "[$((++steps))/6] $1" >&2
}

check_arguments() {
    local tool
    for tool in debugfs sfdisk mcopy python3 xz dpkg-deb unshare; do
        command -v "$tool" >/dev/null || fail "$tool is missing. Run: sudo apt install $needs"
    done
    [ -f "$stock" ] || fail "$stock: there is no such file"
    [ -f "$package" ] || fail "$package: there is no such file"
    xz --list "$stock" &>/dev/null || fail "$stock is not a whole .img.xz. Give it just as it was downloaded."
    [ "$(package_field Package)" = yardzee ] || fail "$package is not Yardzee's package"
    [ "$(package_field Architecture)" = arm64 ] || fail "$package is not for arm64"
    dpkg-deb --fsys-tarfile "$package" &>/dev/null || fail "$package is cut short"
    [ "$(id -u)" = 0 ] || fail "run it with sudo"
}

package_field() {
    dpkg-deb --field "$package" "$1" 2>/dev/null
}

refuse_stock() {
    fail "$stock is not the 64-bit Raspberry Pi OS Lite: $1"
}

# The root partition gets a file of its own, which can grow and shrink. The card keeps all that comes before it.
unpack() {
    local layout boot_start
    xz --decompress --stdout "${progress[@]}" "$stock" >"$card" || fail "$stock cannot be unpacked"
    layout=$(sfdisk --dump "$card" 2>/dev/null | sed -n 's/.*start= *\([0-9]*\),.*type=\([^,]*\).*/\1 \2/p' | xargs) || true
    [[ $layout =~ ^([0-9]+)\ c\ ([0-9]+)\ 83$ ]] || refuse_stock "it does not have one FAT partition and one of Linux"
    boot_start=${BASH_REMATCH[1]} root_start=${BASH_REMATCH[2]}
    bootfs=$card@@$((boot_start * sector))
    dd if="$card" of="$rootfs" bs=4M iflag=skip_bytes skip=$((root_start * sector)) conv=sparse status=none
    truncate --size $((root_start * sector)) "$card"
}

stock_file() {
    debugfs -R "cat $1" "$rootfs" 2>/dev/null
}

check_stock() {
    local issue installed suite
    issue=$(stock_file /etc/rpi-issue) || true
    [[ $issue = *pi-gen* ]] || refuse_stock "it is another system"
    [[ $issue = *", stage2" ]] || refuse_stock "it is not Lite" # the desktops are later stages
    installed=$(stock_file /var/lib/dpkg/status)
    [[ $(awk -v RS= '/^Package: dpkg\n/' <<<"$installed") = *"Architecture: arm64"* ]] || refuse_stock "it is not for arm64"
    ! grep -qx 'Package: yardzee' <<<"$installed" || refuse_stock "it has Yardzee already"
    # An empty id makes no first boot for systemd, and Bookworm counts on that. Trixie needs one, to fill the card.
    [[ $(stock_file /etc/machine-id) =~ ^(uninitialized)?$ ]] || refuse_stock "it has been booted, and may hold secrets"
    suite=$(stock_file /usr/lib/os-release | sed -n 's/^VERSION_CODENAME=//p')
    [[ $version = *".$suite" ]] || fail "$stock is ${suite:-an unknown release}, but the package is for ${version##*.}"
    mkdir "$work/boot"
    mcopy -i "$bootfs" ::cmdline.txt "$work/boot/" 2>/dev/null || refuse_stock "it has no cmdline.txt"
}

# e2fsck exits with 1 when it has tidied something.
check_rootfs() {
    e2fsck -f -p "$@" "$rootfs" >/dev/null || [ $? = 1 ] || fail "the root partition is damaged, or e2fsprogs is too old for it"
}

resize_rootfs() {
    local said
    check_rootfs
    said=$(resize2fs "$rootfs" "$@" 2>&1) || fail "the root partition cannot be resized: $said"
}

# Mounts, the loop device and any daemon that apt starts belong to these namespaces, and the kernel ends them with it.
install_kiosk() {
    truncate --size "+$working_room" "$rootfs"
    resize_rootfs
    setpriv --pdeathsig KILL unshare --mount --pid --uts --fork --kill-child "$parts/mounted.sh" "$work" "$package" >&2 &
    installer=$!
    wait "$installer" || fail "no image was made"
    installer=""
    mcopy -o -i "$bootfs" "$work/boot/cmdline.txt" ::cmdline.txt
}

put_together() {
    local blocks block_size
    check_rootfs
    blocks=$(resize2fs -P "$rootfs" 2>/dev/null | grep -o '[0-9]*$')
    block_size=$(dumpe2fs -h "$rootfs" 2>/dev/null | sed -n 's/^Block size: *//p')
    resize_rootfs "$((blocks * block_size / 2 ** 20 + spare_mib))M"
    check_rootfs -E discard # what was deleted is blanked
    dd if="$rootfs" of="$card" bs=4M oflag=seek_bytes seek=$((root_start * sector)) conv=sparse,notrunc status=none
    truncate --size $((root_start * sector + $(stat -c %s "$rootfs"))) "$card"
    rm "$rootfs"
    # The disk keeps its id, by which cmdline.txt and fstab find the partitions.
    echo ",+" | sfdisk --quiet --no-reread --no-tell-kernel --force -N 2 "$card" 2>/dev/null
}

publish() {
    local name=yardzee-${version/+/-} first_boot=systemd
    ! mdir -i "$bootfs" ::user-data &>/dev/null || first_boot=cloudinit-rpi
    xz --threads 0 --stdout "${progress[@]}" "$card" >"$work/$name.img.xz"
    python3 "$parts/manifest.py" "$card" "$work/$name.img.xz" "$out" "$first_boot" >"$work/$name.rpi-imager-manifest"
    cp "$parts/yardzee.png" "$work"
    mv "$work"/yardzee* "$out"
    echo "$out/$name.img.xz"
}

clean_up() {
    if [ -n "$installer" ]; then
        kill -KILL "$installer" 2>/dev/null || true
        wait "$installer" 2>/dev/null || true
    fi
    rm -rf "$work"
}

[ $# = 3 ] || fail "give one image, one package and a folder: sudo tools/image.sh STOCK.img.xz PACKAGE.deb DIR"
stock=$(realpath -m "$1") package=$(realpath -m "$2") out=$(realpath -m "$3")
steps=0 installer="" progress=()
[ ! -t 2 ] || progress=(--verbose)
step "Checking the files"
check_arguments
version=$(package_field Version)
mkdir -p "$out" || fail "$out cannot be made"
work=$(mktemp -d "$out/.work.XXXXXX")
trap clean_up EXIT
cd "$work" # the tools below read @@ and ? in a path as their own marks
card=card.img rootfs=rootfs.img

step "Unpacking ${stock##*/}"
unpack
step "Checking that it is Pi OS Lite"
check_stock
step "Installing Yardzee $version"
install_kiosk
step "Putting the card together"
put_together
step "Compressing it"
publish
