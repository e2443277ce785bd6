#!/bin/sh
# The radio that phone.sh has used becomes a router, with the name $1 and the password $2.
set -e
there="ip netns exec phone"
printf 'network={\nssid="%s"\nmode=2\nfrequency=2412\nkey_mgmt=WPA-PSK\nproto=RSN\npairwise=CCMP\npsk="%s"\n}\n' "$1" "$2" >/run/router.conf
$there ip address flush dev wlan1
$there ip address add 192.168.88.1/24 dev wlan1
$there wpa_supplicant -i wlan1 -c /run/router.conf >/run/router.log 2>&1 &
timeout 60 sh -c 'until grep -q AP-ENABLED /run/router.log; do sleep 1; done' || { cat /run/router.log && exit 1; }
$there dnsmasq --port 0 --dhcp-range 192.168.88.10,192.168.88.20 --leasefile-ro --pid-file=/run/router.pid
