#!/bin/sh
# Gives the trial's machine its touch panel, and the means to see what the kiosk shows.
set -e
guest=$(dirname "$0")
cat >/etc/systemd/system/panel.service <<END
[Service]
ExecStart=/usr/bin/python3 $guest/panel.py
[Install]
WantedBy=multi-user.target
END
mkdir -p /etc/systemd/system/yardzee.service.d /var/cache/yardzee-packages
install -d -o yardzee -g yardzee /var/cache/yardzee
printf '[Service]\nEnvironment=PYTHONPATH=%s\n' "$guest" >/etc/systemd/system/yardzee.service.d/trial.conf
systemctl enable --quiet --now panel
# The installer takes a package that is built already, and building one here would take ten minutes.
cp /trial/packages/*.deb /var/cache/yardzee-packages/
install -o yardzee -g yardzee -m 644 /trial/cache/* /var/cache/yardzee
