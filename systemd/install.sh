#!/usr/bin/env bash
# Makes this machine a Yardzee kiosk. Run it again to upgrade; games are always kept.
set -euo pipefail

usage="usage: sudo systemd/install.sh [--voice] [--hotspot NAME PASSWORD COUNTRY | --no-hotspot] [--uninstall]"
here=$(cd "$(dirname "$0")" && pwd)
home=/opt/yardzee
data=/var/lib/yardzee
units=(yardzee.service yardzee-poweroff.path yardzee-poweroff.service)
journal=/etc/systemd/journald.conf.d/90-yardzee.conf
voice_name=en_US-ljspeech-medium

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

remove_hotspot() {
    if [ -e /etc/yardzee/hotspot ]; then
        nmcli connection delete yardzee-hotspot >/dev/null 2>&1 || true
        rm /etc/yardzee/hotspot
    fi
}

uninstall() {
    systemctl disable --now yardzee.service yardzee-poweroff.path 2>/dev/null || true
    remove_hotspot
    for unit in "${units[@]}"; do rm -f "/etc/systemd/system/$unit"; done
    rm -rf "$home" /var/cache/yardzee /usr/local/bin/yardzee "$journal"
    systemctl daemon-reload
    systemctl start getty@tty1.service
    echo "Yardzee is removed. Its games are still in $data."
}

install_packages() {
    local packages=(python3 python3-venv python3-numpy libgl1 libegl1 libgles2 libgbm1 libgl1-mesa-dri espeak-ng alsa-utils)
    packages+=(fonts-noto-ui-core fonts-wqy-microhei libfribidi0) # for names in other scripts
    apt-get update -qq
    offered() { apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null; }
    if offered libmtdev1t64; then packages+=(libmtdev1t64); else packages+=(libmtdev1); fi
    if offered python3-picamera2; then
        packages+=(python3-picamera2)
    else
        echo "This system has no python3-picamera2, so only USB cameras will work."
    fi
    [ -z "$wifi_name" ] || packages+=(network-manager dnsmasq-base)
    LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
}

# The new version is built beside the one in use, so an upgrade that fails changes nothing.
build() {
    next=$home/a
    [ "$(readlink "$home/current" || true)" != "$next" ] || next=$home/b
    /usr/bin/python3 -m venv --clear --system-site-packages "$next"
    # Any numpy but the system's own breaks picamera2.
    local numpy
    numpy=$(/usr/bin/python3 -c 'import numpy; print(numpy.__version__)')
    "$next/bin/pip" install --quiet --constraint "$here/constraints.txt" "numpy==$numpy" "$here/..${voice:+[voice]}"
    "$next/bin/python" -c 'import cv2, kiosk.app'
}

prepare_data() {
    id yardzee >/dev/null 2>&1 || useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin yardzee
    for group in video render input audio; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" yardzee
    done
    install -d -o yardzee -g yardzee "$data" /var/cache/yardzee
    echo "Building the advice table"
    (cd / && runuser -u yardzee -- env YARDZEE_CACHE=/var/cache/yardzee "$next/bin/yardzee" advise --dice 1,2,3,4,5 --rolls-left 0 >/dev/null)
    if [ -n "$voice" ]; then
        install -d -o yardzee -g yardzee "$data/voices"
        "$next/bin/python" -m piper.download_voices --download-dir "$data/voices" "$voice_name" ||
            echo "The natural voice could not be fetched, so espeak-ng will speak."
    fi
}

make_hotspot() {
    if command -v raspi-config >/dev/null; then raspi-config nonint do_wifi_country "$country"; fi
    remove_hotspot
    # It is not brought up now, as that would cut off a host who is logged in over Wi-Fi.
    nmcli connection add type wifi con-name yardzee-hotspot ssid "$wifi_name" \
        connection.autoconnect yes connection.autoconnect-priority 100 \
        802-11-wireless.mode ap 802-11-wireless.band bg ipv4.method shared \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.psk "$wifi_password"
    quoted() { printf '"%s"' "$(printf %s "$1" | sed 's/[\\"$`]/\\&/g')"; }
    install -m 600 /dev/null /etc/yardzee/hotspot
    printf 'YARDZEE_WIFI_NAME=%s\nYARDZEE_WIFI_PASSWORD=%s\n' "$(quoted "$wifi_name")" "$(quoted "$wifi_password")" >/etc/yardzee/hotspot
    echo "The hotspot starts at the next boot, in place of any other Wi-Fi."
}

switch_over() {
    ln -sfn "$next" "$home/current"
    install -m 755 "$here/yardzee.sh" /usr/local/bin/yardzee
    for unit in "${units[@]}"; do install -m 644 "$here/$unit" /etc/systemd/system/; done
    mkdir -p /etc/yardzee "$(dirname "$journal")"
    [ -e /etc/yardzee/environment ] || printf '# More options for yardzee play, such as --port 8000 --source 0\nYARDZEE_OPTIONS=\n' >/etc/yardzee/environment
    printf '[Journal]\nStorage=persistent\nSystemMaxUse=50M\n' >"$journal"
    local cmdline=/boot/firmware/cmdline.txt
    if [ -e "$cmdline" ] && ! grep -q consoleblank= "$cmdline"; then sed -i '1s/$/ consoleblank=0/' "$cmdline"; fi
    [ -z "$no_hotspot" ] || remove_hotspot
    [ -z "$wifi_name" ] || make_hotspot
    systemctl daemon-reload
    systemctl enable --quiet yardzee.service yardzee-poweroff.path
    sync # the next thing that a host does is pull the plug
    echo "Yardzee is installed, and starts now and at every boot. If it does not, run: sudo yardzee doctor"
    systemctl restart --no-block yardzee-poweroff.path yardzee.service
}

voice="" wifi_name="" no_hotspot="" remove=""
while [ $# -gt 0 ]; do
    case $1 in
    --voice) voice=yes ;;
    --no-hotspot) no_hotspot=yes ;;
    --uninstall) remove=yes ;;
    --hotspot)
        [ $# -ge 4 ] || fail "--hotspot needs a name, a password and a country code such as GB"
        wifi_name=$2 wifi_password=$3 country=${4^^}
        [[ $wifi_name =~ ^[[:print:]]{1,32}$ ]] || fail "the hotspot's name must have 1 to 32 characters"
        [[ $wifi_password =~ ^[[:print:]]{8,63}$ ]] || fail "the hotspot's password must have 8 to 63 characters"
        [[ $country =~ ^[A-Z]{2}$ ]] || fail "$4 is not a two-letter country code"
        shift 3
        ;;
    --help) echo "$usage" && exit ;;
    *) fail "$1 is not an option; $usage" ;;
    esac
    shift
done

[ "$(id -u)" = 0 ] || fail "run it with sudo"
[ -d /run/systemd/system ] || fail "this machine is not running systemd"
if [ -n "$remove" ]; then
    uninstall
    exit
fi
[ "$(getconf LONG_BIT)" = 64 ] || fail "Yardzee needs the 64-bit Raspberry Pi OS"
[ ! -d "$data/voices" ] || voice=yes
export LC_ALL=C.UTF-8
umask 022
install_packages
build
prepare_data
switch_over
