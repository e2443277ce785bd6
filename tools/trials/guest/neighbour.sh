#!/bin/sh
# A laptop is plugged in by a cable, asks for yardzee.local by mDNS, and opens the scoreboard there.
set -e
ip netns add laptop
ip link add cable type veth peer name cable netns laptop
ip address add 192.168.77.1/24 dev cable
ip link set cable up
ip -n laptop address add 192.168.77.2/24 dev cable
ip -n laptop link set cable up
sleep 5
ip netns exec laptop /opt/yardzee/current/bin/python - <<'END'
from urllib.request import Request, urlopen

from zeroconf import AddressResolverIPv4, Zeroconf

kiosk = AddressResolverIPv4("yardzee.local.")
assert kiosk.request(Zeroconf(), 20_000), "nobody answers to yardzee.local"
request = Request(f"http://{kiosk.parsed_addresses()[0]}:8080/", headers={"Host": "yardzee.local:8080"})
print(urlopen(request, timeout=60).read().decode())
END
