#!/usr/bin/env bash
# Makes this machine a Yardzee kiosk, by building its package and installing that.
# Run it again to upgrade; games are always kept.
set -euo pipefail

usage="usage: sudo systemd/install.sh [--voice] [--hotspot NAME PASSWORD COUNTRY | --no-hotspot] [--uninstall]"
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=systemd/package/suites.sh
. "$here/package/suites.sh"
installed=/opt/yardzee/current/bin/python
data=/var/lib/yardzee
packages=/var/cache/yardzee-packages
kept_packages=3 # to roll back to
countries=/usr/share/zoneinfo/iso3166.tab
voice_name=en_US-ljspeech-medium

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

status_of() {
    dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null
}

has() {
    [ "$(status_of "$1")" = installed ]
}

# fits TEXT LEAST MOST: whether it is printable, and of that many bytes, which is how Wi-Fi counts.
fits() {
    local LC_ALL=C
    [[ $1 != *[[:cntrl:]]* && ${#1} -ge $2 && ${#1} -le $3 ]]
}

is_ascii() {
    local LC_ALL=C
    [[ $1 != *[![:print:]]* ]]
}

apt_install() {
    "$here/apt-satisfy.sh" "$1" || {
        [ $? != 3 ] || fail "nothing was installed." # it has said why
        fail "what the package needs cannot be fetched. $offline"
    }
}

remove_hotspot() {
    if has yardzee; then
        "$installed" -I -m kiosk.appliance no-hotspot
    fi
}

uninstall() {
    if [[ ! $(status_of yardzee) =~ ^(|not-installed|config-files)$ ]]; then
        dpkg --remove yardzee
    fi
    rm -rf /opt/yardzee /var/cache/yardzee "$packages"
    echo "Yardzee is removed. Its games are still in $data."
}

install_package() {
    local suite package options=(--arch "$(dpkg --print-architecture)")
    if ! has python3-venv || ! has python3-numpy; then apt_install "python3-venv, python3-numpy"; fi
    suite=$(own_suite) || fail "Yardzee needs Pi OS Bookworm or Trixie, with Python 3.11 or 3.13"
    if ! command -v raspi-config >/dev/null && ! has python3-picamera2; then
        echo "This is not Pi OS, so only USB cameras will work."
        options+=(--no-picamera2)
    fi
    echo "Building the package"
    package=$("$here/../tools/package.sh" "$suite" "$packages" "${options[@]}") || fail "nothing was installed. $offline"
    dpkg --configure --pending || true # after a power cut in the last try
    # If that cut left Yardzee half installed, apt refuses all work. It had done its part.
    [ "$(dpkg-query -W -f '${db:Status-Eflag}' yardzee 2>/dev/null)" = reinstreq ] ||
        apt_install "$(dpkg-deb --field "$package" Depends)"
    dpkg --install "$package"
    touch "$package"
    find "$packages" -name '*.deb' -printf '%T@ %p\n' | sort -rn | tail -n +$((kept_packages + 1)) | cut -d ' ' -f 2- | xargs -r rm
}

fetch_voice() {
    runuser -u yardzee -- mkdir -p "$data/voices" # root follows no name in that user's folder
    [ ! -s "$data/voices/$voice_name.onnx.json" ] || return 0
    runuser -u yardzee -- "$installed" -I -m piper.download_voices --download-dir "$data/voices" "$voice_name" ||
        echo "The natural voice could not be fetched, so espeak-ng will speak."
    systemctl restart --no-block yardzee.service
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
        [ "$country" != UK ] || country=GB
        fits "$wifi_name" 1 32 || fail "the hotspot's name must have 1 to 32 characters, and fewer with accents"
        fits "$wifi_password" 8 63 || fail "the hotspot's password must have 8 to 63 characters"
        is_ascii "$wifi_password" || fail "the hotspot's password must be plain ASCII, as Android refuses accents"
        [[ $country =~ ^[A-Z]{2}$ ]] || fail "$4 is not a two-letter country code"
        [ ! -e "$countries" ] || grep -q "^$country" "$countries" || fail "$4 is not a country code; $countries lists them"
        shift 3
        ;;
    --help) echo "$usage" && exit ;;
    *) fail "$1 is not an option; $usage" ;;
    esac
    shift
done

[ "$(id -u)" = 0 ] || fail "run it with sudo"
[ -d /run/systemd/system ] || fail "this machine is not running systemd"
"$here/package/preinst" check
export LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive
umask 022
trap '' HUP # a host who is logged in over the hotspot is cut off when it goes
if [ -n "$remove" ]; then
    uninstall
    exit
fi
[[ $(dpkg --print-architecture) =~ ^(arm|amd)64$ ]] || fail "Yardzee needs the 64-bit Raspberry Pi OS"
offline="If the hotspot has taken the internet away, run this with --no-hotspot, and then again."
if [ -n "$no_hotspot" ]; then
    trap remove_hotspot EXIT # even if all else fails for want of the network that it took away
    offline="The hotspot is going off. Run this again once the Pi is online."
fi
install_package
[ -z "$voice" ] || fetch_voice
if [ -n "$wifi_name" ]; then
    trap - EXIT
    "$installed" -I -m kiosk.appliance hotspot -- "$wifi_name" "$wifi_password" "$country"
    echo "The hotspot starts at the next boot, in place of any other Wi-Fi."
fi
systemctl start --no-block yardzee.service
sync
echo "Yardzee is installed, and starts now and at every boot. If it does not, run: sudo yardzee doctor"
