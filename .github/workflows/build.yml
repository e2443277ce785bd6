# Tests every change. For a tag, it also drafts a release with both packages and the card's image.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install what a checkout needs
        run: apt-get update -qq && apt-get install -y -qq git python3 ca-certificates
      - uses: actions/checkout@v4
      # The rest of .ci/run needs the measuring pictures, which are not in the repository.
      - name: Test
        run: ./run test -q
      - name: Lint and check types
        run: |
          .venv/bin/pip install --quiet --editable ".[lint]"
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    permissions:
      contents: write
    env:
      STOCK: https://downloads.raspberrypi.com/raspios_lite_arm64_latest
    steps:
      - uses: actions/checkout@v4
      - name: Build the packages
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq e2fsprogs fdisk mtools python3-venv xz-utils
          tools/package.sh bookworm dist
          tools/package.sh trixie dist
      - name: Fetch Raspberry Pi OS Lite
        run: |
          address=$(curl --fail --location --retry 3 --output stock.img.xz --write-out '%{url_effective}' "$STOCK")
          sum=$(curl --fail --location --retry 3 "$address.sha256" | cut -d ' ' -f 1)
          echo "$sum  stock.img.xz" | sha256sum --check
      - name: Build the image
        run: |
          sudo IMAGE_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" \
            tools/image.sh stock.img.xz dist/*.trixie_arm64.deb card
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md dist/*.deb card/*
