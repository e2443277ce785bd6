#!/usr/bin/env bash
# Chooses the newest libraries that suit each Pi OS, and writes systemd/locks with their wheels' hashes.
# usage: tools/lock.sh        (needs the lint extra; run .ci/run afterwards)
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=systemd/package/suites.sh
. systemd/package/suites.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for suite in bookworm trixie; do
    know_suite "$suite"
    # OpenCV 4.12 needs numpy 2, which Bookworm lacks. numpy itself comes from apt.
    printf 'numpy==%s\nopencv-python-headless==4.11.0.86\n' "$numpy" >"$scratch/limits"
    .venv/bin/uv pip compile --quiet --python .venv/bin/python --python-version "$python" --only-binary :all: \
        --python-platform "aarch64-manylinux_2_36" --constraint "$scratch/limits" --extra voice \
        --no-emit-package numpy --no-header --no-annotate pyproject.toml >"$scratch/pins"
    for arch in arm64 amd64; do
        mapfile -t wheels_for < <(wheel_options "$arch")
        .venv/bin/pip download --quiet "${wheels_for[@]}" --dest "$scratch/$suite" --requirement "$scratch/pins"
    done
    {
        echo "# Made by tools/lock.sh for Python $python and numpy $numpy, on arm64 and amd64."
        while read -r pin; do
            name=${pin%%==*}
            hashes=$(find "$scratch/$suite" -iname "${name//-/?}-${pin##*==}-*.whl" -exec sha256sum {} + | sort)
            echo "$pin$(awk '{ printf " --hash=sha256:%s", $1 }' <<<"$hashes")"
        done <"$scratch/pins"
    } >"systemd/locks/$suite.txt"
done
