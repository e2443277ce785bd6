"""What tools/image.sh refuses, on tiny images. tools/trials/card.sh makes a whole card, and boots it."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,  # they need mtools, fdisk and e2fsprogs, which ./run does not install
    pytest.mark.skipif(os.geteuid() != 0, reason="the script needs root"),
]

ROOT = Path(__file__).parents[2]
BOOT_START, ROOT_START = 2048, 8192  # sectors
LITE = {
    "etc/rpi-issue": "Raspberry Pi reference 2026-10-06\nGenerated using pi-gen, 0123abc, stage2\n",
    "etc/machine-id": "uninitialized\n",
    "usr/lib/os-release": "VERSION_CODENAME=trixie\n",
    "var/lib/dpkg/status": "Package: apt\nArchitecture: arm64\n\nPackage: dpkg\nArchitecture: arm64\n",
}
STATUS_OF_32_BITS = "Package: dpkg\nArchitecture: armhf\n\nPackage: linux-image\nArchitecture: arm64\n"


def run(*command, given=None):
    environment = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    subprocess.run(list(map(str, command)), input=given, text=True, check=True, env=environment)


def write_tree(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def stock(folder, changes=None, root_type="83"):
    image, system = folder / "stock.img", write_tree(folder / "system", LITE | (changes or {}))
    for empty in ("proc", "dev", "run", "tmp", "boot/firmware"):
        (system / empty).mkdir(parents=True)
    run("truncate", "--size", "20M", image)
    run(
        "sfdisk",
        "--quiet",
        image,
        given=f"{BOOT_START},{ROOT_START - BOOT_START},c\n{ROOT_START},,{root_type}",
    )
    run("mformat", "-i", f"{image}@@{BOOT_START}s", "-T", ROOT_START - BOOT_START, "::")
    run("mcopy", "-i", f"{image}@@{BOOT_START}s", "-", "::cmdline.txt", given="resize\n")
    run("mkfs.ext4", "-q", "-d", system, "-E", f"offset={ROOT_START * 512}", image, "16M")
    run("xz", "-0", image)
    return folder / "stock.img.xz"


def package(folder, name="yardzee", arch="arm64", suite="trixie"):
    control = (
        f"Package: {name}\nVersion: 1+2.{suite}\nArchitecture: {arch}\nMaintainer: us\nDescription: it\n"
    )
    run("dpkg-deb", "--build", write_tree(folder / "tree", {"DEBIAN/control": control}), folder / "it.deb")
    return folder / "it.deb"


def refusal(folder, image, deb):
    out = folder / "the card?"
    done = subprocess.run([ROOT / "tools/image.sh", image, deb, out], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert not list(out.glob("*"))
    return done.stderr


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"etc/rpi-issue": "Ubuntu"}, "it is another system"),
        ({"etc/rpi-issue": LITE["etc/rpi-issue"].replace("stage2", "stage4")}, "it is not Lite"),
        ({"var/lib/dpkg/status": STATUS_OF_32_BITS}, "not for arm64"),
        (
            {"var/lib/dpkg/status": LITE["var/lib/dpkg/status"] + "\nPackage: yardzee\n"},
            "has Yardzee already",
        ),
        ({"etc/machine-id": "0123456789abcdef" * 2}, "it has been booted"),
        ({"usr/lib/os-release": "VERSION_CODENAME=bookworm\n"}, "is bookworm, but the package is for trixie"),
    ],
)
def test_any_other_system_is_refused_with_the_reason(tmp_path, changes, reason):
    assert reason in refusal(tmp_path, stock(tmp_path, changes), package(tmp_path))


def test_another_layout_is_refused(tmp_path):
    assert "one FAT partition" in refusal(tmp_path, stock(tmp_path, root_type="7"), package(tmp_path))


def test_half_a_download_is_refused(tmp_path):
    image = stock(tmp_path)
    image.write_bytes(image.read_bytes()[:-100])
    assert "is not a whole .img.xz" in refusal(tmp_path, image, package(tmp_path))


@pytest.mark.parametrize(
    ("changes", "reason"), [({"name": "vim"}, "not Yardzee's package"), ({"arch": "amd64"}, "not for arm64")]
)
def test_any_other_package_is_refused(tmp_path, changes, reason):
    assert reason in refusal(tmp_path, stock(tmp_path), package(tmp_path, **changes))


@pytest.mark.skipif(not os.access("/dev/loop-control", os.W_OK), reason="needs loop devices")
def test_a_failure_after_mounting_leaves_no_mount_or_loop_device(tmp_path):
    # This system has no programs at all.
    assert "cannot run arm64 programs" in refusal(tmp_path, stock(tmp_path), package(tmp_path))
    assert str(tmp_path) not in Path("/proc/mounts").read_text()
    assert "rootfs.img" not in subprocess.check_output(["losetup", "--list"], text=True)


def test_the_manifest_has_all_that_imager_needs(tmp_path):
    write_tree(tmp_path, {"card": "whole", "a b.img.xz": "xz"})
    card, compressed = tmp_path / "card", tmp_path / "a b.img.xz"
    command = [sys.executable, ROOT / "tools/image/manifest.py", card, compressed, tmp_path, "systemd"]
    manifest = json.loads(subprocess.check_output(command, env={"IMAGE_URL": "https://example.org/v1/"}))
    (entry,) = manifest["os_list"]
    assert all(entry[name] for name in ("name", "description", "icon", "release_date"))
    assert entry["url"] == "https://example.org/v1/a%20b.img.xz"
    assert (entry["extract_size"], entry["image_download_size"]) == (5, 2)
    assert entry["extract_sha256"] == hashlib.sha256(b"whole").hexdigest()
    assert entry["devices"] == [model["tags"][0] for model in manifest["imager"]["devices"]]
