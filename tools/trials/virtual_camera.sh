#!/usr/bin/env bash
# Runs our Pi camera code on the real picamera2, over libcamera's virtual camera.
# usage: sudo tools/trials/virtual_camera.sh SCRATCH
set -euo pipefail
# shellcheck source=tools/trials/bootstrap.sh
. "$(dirname "$0")/bootstrap.sh"
system=$(realpath "$1")/camera

if [ ! -e "$system/opt/venv/ready" ]; then
    bootstrap trixie "$system" python3
    # shellcheck disable=SC2016
    inside "$system" '
        sed "s/trixie/trixie-backports/" /etc/apt/sources.list >/etc/apt/sources.list.d/backports.list
        apt-get update -qq
        install="apt-get install -y -qq --no-install-recommends"
        $install -t trixie-backports python3-libcamera libcamera-ipa
        $install python3-venv python3-dev gcc python3-numpy python3-pil python3-prctl python3-jsonschema libarchive13t64
        python3 -m venv --system-site-packages /opt/venv
        /opt/venv/bin/pip install -q --no-deps picamera2 pidng piexif simplejpeg videodev2 libarchive-c tqdm av OpenEXR \
            opencv-python-headless==4.11.0.86
        touch /opt/venv/ready' >>"$system.log"
fi
mkdir -p "$system/opt/yardzee"
cp -r "$root/vision" "$root/tools" "$system/opt/yardzee"
inside "$system" 'cd /opt/yardzee && LIBCAMERA_LOG_LEVELS=*:FATAL /opt/venv/bin/python -m tools.trials.virtual_camera'
