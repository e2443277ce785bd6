"""The scripts, against fake commands. tools/trials/appliance.sh runs them for real."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.fake_pi import FakePi
from tests.support.packages import build_package
from tests.systemd.fake_apt import APT_GET

ROOT = Path(__file__).parents[2]
MACHINE_PATHS = r"(?<![\w/])/(opt/|var/|etc/|run/|usr/local/|usr/bin/python3)"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """It runs Bookworm, and has every package that is not named in `missing`."""
    pi = FakePi(tmp_path, monkeypatch)
    for name in ("systemctl", "raspi-config", "nmcli", "sync"):
        pi.command(name)
    pi.command("apt-get", APT_GET)
    pi.command("id", "echo 0")
    pi.command("dpkg", "echo arm64")
    pi.command(
        "dpkg-query", 'for last; do :; done; grep -qx "$last" "$0.missing" 2>/dev/null || printf installed'
    )
    pi.command("python3", "echo Python 3.11.2")
    for folder in ("run/systemd/system", "usr/bin", "etc/yardzee", "var/cache/yardzee-packages"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "usr/bin/python3").symlink_to(pi.bin / "python3")
    return pi


def checkout(pi):
    """A copy of the scripts whose paths lead into the fake Pi, so that this machine is never changed."""
    copy = pi.folder / "checkout"
    shutil.copytree(ROOT / "systemd", copy / "systemd")
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    for script in (copy / "run", copy / "systemd/package/preinst", *copy.rglob("*.sh")):
        script.write_text(re.sub(MACHINE_PATHS, rf"{pi.folder}\g<0>", script.read_text()))
    return copy


def install(pi, *options, build="exit 1"):
    copy = checkout(pi)
    (copy / "tools").mkdir()
    pi.command("package.sh", build)
    pi.command("dpkg-deb", "echo python3-picamera2")
    (copy / "tools/package.sh").write_text(f'#!/bin/sh\nexec {pi.bin}/package.sh "$@"\n')
    (copy / "tools/package.sh").chmod(0o755)
    pi.command("python")
    (python := pi.folder / "opt/yardzee/current/bin/python").parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec {pi.bin}/python "$@"\n')
    python.chmod(0o755)
    return subprocess.run([copy / "systemd/install.sh", *options], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--force"], "--force is not an option"),
        (["--hotspot", "Party"], "needs a name, a password and a country"),
        (["--hotspot", "Party", "short", "GB"], "8 to 63"),
        (["--hotspot", "Party", "\u00e9" * 32, "GB"], "8 to 63"),
        (["--hotspot", "Party", "Zo\u00eb's party", "GB"], "Android"),
        (["--hotspot", "Party", "long enough", "England"], "country code"),
        (["--hotspot", "Party", "long enough", "XX"], "XX is not a country code"),
    ],
)
def test_bad_options_are_refused_before_anything_changes(pi, options, words):
    done = install(pi, *options)
    assert done.returncode == 1 and words in done.stderr and done.stdout == "" and not pi.calls("apt-get")


def test_uk_is_great_britain_and_apt_is_asked_for_no_network(pi):
    done = install(
        pi, "--hotspot", "Party", "long enough", "uk", build='touch "$2/new.deb"; echo "$2/new.deb"'
    )
    assert done.returncode == 0 and "is installed" in done.stdout
    assert pi.calls("package.sh") == [f"bookworm {pi.folder}/var/cache/yardzee-packages --arch arm64"]
    simulated, apt = pi.calls("apt-get")
    assert "--simulate" in simulated and "--no-remove" in apt
    assert apt.endswith(" python3-picamera2") and re.fullmatch("--install .*new.deb", pi.calls("dpkg")[-1])
    assert pi.calls("python") == ["-I -m kiosk.appliance hotspot -- Party long enough GB"]


def test_the_hotspot_goes_off_though_nothing_can_be_fetched(pi):
    done = install(pi, "--no-hotspot")
    assert done.returncode == 1 and "The hotspot is going off" in done.stderr
    assert pi.calls("python") == ["-I -m kiosk.appliance no-hotspot"] and not pi.calls("apt-get")


def test_the_voice_is_fetched_as_the_kiosks_user(pi):
    pi.command("runuser")
    assert install(pi, "--voice", build='echo "$2/new.deb"').returncode == 0
    assert [call.split()[:2] for call in pi.calls("runuser")] == [["-u", "yardzee"]] * 2
    assert "piper.download_voices" in pi.calls("runuser")[1] and not pi.calls("python")


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
def test_an_installation_that_came_in_no_package_is_named_and_left_running(pi, options):
    (old := pi.folder / "opt/yardzee/a").mkdir(parents=True)
    done = install(pi, *options)
    assert done.returncode == 1 and "CHANGELOG.md" in done.stderr
    assert old.exists() and not pi.calls("systemctl") and not pi.calls("package.sh")


@pytest.mark.parametrize(
    ("python", "suite", "mtdev"), [("3.11.2", "bookworm", "libmtdev1"), ("3.13.5", "trixie", "libmtdev1t64")]
)
def test_run_on_pi_os_lite_gets_touch_the_camera_and_locked_libraries(pi, python, suite, mtdev):
    (pi.bin / "dpkg-query.missing").write_text("libmtdev1\nlibmtdev1t64\npython3-picamera2\nlibgbm1\n")
    pi.command("python3", f"echo Python {python}")
    pi.command("pip", 'echo "$PIP_CONFIG_FILE" >"$0.config"')
    pi.command("yardzee")
    (pi.folder / "pyvenv.cfg").write_text(
        "include-system-site-packages = false\n"
    )  # as the first release made it
    copy = checkout(pi)
    subprocess.run([copy / "run", "play"], env=os.environ | {"YARDZEE_VENV": str(pi.folder)}, check=True)
    assert pi.calls("apt-get")[-1].split()[-3:] == ["python3-picamera2", "libgbm1", mtdev]
    assert (
        (pi.folder / "usr/bin/python3.calls")
        .read_text()
        .endswith(f"--system-site-packages --clear {pi.folder}\n")
    )
    assert pi.calls("pip")[0].endswith(f"--require-hashes --requirement {copy}/systemd/locks/{suite}.txt")
    assert (pi.bin / "pip.config").read_text() == "/dev/null\n" and pi.calls("yardzee") == ["play"]


@pytest.mark.parametrize(
    ("missing", "own", "stops"), [("mosquitto", "", 1), ("mosquitto", "mine.conf", 0), ("", "", 0)]
)
def test_run_leaves_no_broker_listening_unless_it_is_somebodys_own(pi, missing, own, stops):
    (pi.bin / "dpkg-query.missing").write_text(f"libgbm1\n{missing}\n")
    pi.command("pip"), pi.command("yardzee")
    (folder := pi.folder / "etc/mosquitto/conf.d").mkdir(parents=True)
    (folder / (own or "README")).touch()
    subprocess.run(
        [checkout(pi) / "run", "play"], env=os.environ | {"YARDZEE_VENV": str(pi.folder)}, check=True
    )
    assert pi.calls("systemctl") == ["disable --quiet --now mosquitto.service"] * stops


@pytest.mark.parametrize(("missing", "starts"), [("mosquitto", True), ("libgbm1", False)])
def test_run_starts_the_kiosk_offline_if_only_mosquitto_is_missing(pi, missing, starts):
    (pi.bin / "dpkg-query.missing").write_text(f"{missing}\n")
    pi.command("pip"), pi.command("yardzee"), pi.command("apt-get", "exit 100")
    subprocess.run([checkout(pi) / "run", "play"], env=os.environ | {"YARDZEE_VENV": str(pi.folder)})
    assert pi.calls("yardzee") == ["play"] * starts and not pi.calls("systemctl")


@pytest.mark.parametrize("mosquitto", ["new", "there before", "configured"])
def test_the_package_stops_only_a_broker_that_came_with_it_and_only_once(pi, mosquitto):
    (config := pi.folder / "etc/mosquitto/mosquitto.conf").parent.mkdir()
    config.touch()
    if mosquitto == "there before":
        pi.command("find")  # no test can put a file's ctime back
    if mosquitto == "configured":
        pi.command("dpkg", f"echo '??5?????? c {config}'")
    script = checkout(pi) / "systemd/no-broker.sh"
    for _ in range(2):
        subprocess.run([script, pi.folder / "etc/yardzee/marker"], check=True)
    assert len(pi.calls("systemctl")) == (mosquitto == "new")


@pytest.mark.parametrize("suite", ["bookworm", "trixie"])
def test_the_lock_has_every_library_by_its_hash_and_names_no_host(suite):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / f"systemd/locks/{suite}.txt").read_text().splitlines()[1:]
    pins = dict(
        re.fullmatch(r"([\w-]+)==([\w.]+)(?: --hash=sha256:\w{64}){1,2}", line).groups() for line in lines
    )
    assert "numpy" not in pins and pins["opencv-python-headless"].startswith("4.11.")  # or picamera2 breaks
    for need in map(Requirement, project["dependencies"] + project["optional-dependencies"]["voice"]):
        assert need.name == "numpy" or pins[canonicalize_name(need.name)] in need.specifier, (
            "run tools/lock.sh"
        )


def test_the_report_is_written_only_when_it_changes(pi):
    def report(doctor):
        pi.command("yardzee", doctor)
        subprocess.run([ROOT / "systemd/report.sh", pi.folder, pi.folder / "no note"], check=True)
        file = pi.folder / "yardzee-report.txt"
        return file.read_bytes(), len(pi.calls("sync"))

    first = report("echo 'OK    clock     2026-06-01'; echo 'OK    touch     Goodix'")
    assert first[0].endswith(b"Goodix\r\n")
    assert report("echo 'OK    clock     2026-06-02'; echo 'OK    touch     Goodix'") == first
    pi.command("systemctl", "exit 3")
    pi.command("journalctl", "for try in 1 2 3; do echo no window can be opened; done")
    text, _ = report("echo 'ImportError: cv2' >&2; exit 1")
    assert b"ImportError: cv2" in text and text.count(b"no window can be opened") == 1


def upgrade(pi):
    """Runs the upgrade from the card, and gives its note."""
    subprocess.run(
        [ROOT / "systemd/upgrade.sh", pi.folder, pi.folder / "note"], check=True, capture_output=True
    )
    return (pi.folder / "note").read_text()


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        (None, "was installed."),
        ("cut short", "half copied"),
        ("another program", "not Yardzee's"),
        ("apt refuses", "Join a Wi-Fi"),
        ("cannot start", "cannot start"),
        ("dpkg fails", "dpkg could not"),
    ],
)
def test_a_package_on_the_card_is_installed_once_or_refused_with_the_reason(pi, flaw, words):
    name = "other" if flaw == "another program" else "yardzee"
    package = build_package(pi.folder / "yardzee_2_all.deb", name=name, starts=flaw != "cannot start")
    if flaw == "cut short":
        package.write_bytes(package.read_bytes()[:30_000])
    if flaw == "apt refuses":
        (pi.bin / "apt-get.offline").touch()
    if flaw == "dpkg fails":
        pi.command("dpkg", '[ "$1" != --install ]')
    verdict, *reason = upgrade(pi).splitlines()
    assert words in upgrade(pi).splitlines()[-1]  # the line that the kiosk shows
    assert pi.calls("dpkg").count(f"--install {package}") == (flaw in (None, "dpkg fails"))
    assert [file.name for file in pi.folder.glob("yardzee_*")] == [f"{package.name}.refused"] * bool(flaw)
    assert verdict.endswith("refused:" if flaw else "installed.") and bool(reason) == bool(flaw)
    assert not list(pi.folder.glob(".unpacked*"))


def test_an_upgrade_that_a_power_cut_ended_can_be_done_again(pi):
    pi.command("dpkg-query", 'case "$*" in *Eflag*) printf reinstreq ;; *) printf installed ;; esac')
    pi.command(
        "apt-get", "echo \"E: Can't find a source to download version '1' of 'yardzee'\" >&2; exit 100"
    )
    build_package(pi.folder / "yardzee_2_all.deb")
    assert upgrade(pi).endswith("was installed.\n")
    assert "Yardzee is installed" in by_the_installer(pi)


def by_the_installer(pi):
    done = install(pi, build='touch "$2/new.deb"; echo "$2/new.deb"')
    return done.stdout + done.stderr


def by_the_card(pi):
    build_package(pi.folder / "yardzee_2_all.deb")
    return upgrade(pi)


def by_run(pi):
    (pi.bin / "dpkg-query.missing").write_text("python3-picamera2\n")
    pi.command("pip"), pi.command("yardzee")
    environment = os.environ | {"YARDZEE_VENV": str(pi.folder)}
    return subprocess.run(
        [checkout(pi) / "run", "play"], env=environment, capture_output=True, text=True
    ).stderr


EVERY_WAY_IN = pytest.mark.parametrize("way_in", [by_the_installer, by_the_card, by_run])


@EVERY_WAY_IN
@pytest.mark.parametrize("are_lists_stale", [False, True])
def test_an_older_libcamera_makes_way_for_the_archives(pi, way_in, are_lists_stale):
    (pi.bin / "apt-get.removes").write_text("libcamera0.5 libpisp1 librpicam-app1")
    if are_lists_stale:
        (pi.bin / "apt-get.stale").touch()
    way_in(pi)
    assert "libcamera0.5" in (pi.bin / "apt-get.done").read_text()
    assert pi.calls("yardzee") or pi.calls("dpkg")[-1].startswith("--install")


@EVERY_WAY_IN
def test_any_other_removal_is_named_and_not_blamed_on_the_network(pi, way_in):
    (pi.bin / "apt-get.removes").write_text("libcamera0.5 motion gstreamer1.0-libcamera")
    said = way_in(pi)
    assert "would remove motion gstreamer1.0-libcamera." in said and "full-upgrade" in said
    assert not re.search("internet|online|hotspot|fetched", said)
    assert not (pi.bin / "apt-get.done").exists() and "--install" not in str(pi.calls("dpkg"))


def test_a_missing_network_is_still_named(pi):
    (pi.bin / "apt-get.offline").touch()
    assert "taken the internet away" in by_the_installer(pi)


@pytest.mark.parametrize(("kind", "is_boot"), [("vfat", False), ("exfat", False), ("vfat", True)])
def test_a_stick_is_mounted_for_the_kiosk_but_the_pis_own_disk_is_not(pi, kind, is_boot):
    pi.command("id", "echo 990")
    pi.command("blkid", f"echo {kind}")
    pi.command("findmnt", "" if is_boot else "exit 1")
    pi.command("systemd-mount")
    subprocess.run([ROOT / "systemd/stick.sh", "sda1"], check=True)
    assert len(calls := pi.calls("systemd-mount")) == (not is_boot)
    assert all(
        "uid=990,gid=990,nosuid,nodev,noexec" in call and call.endswith(" /media/usb-sda1") for call in calls
    )


def test_a_package_for_an_unknown_system_is_refused(tmp_path):
    done = subprocess.run(
        [ROOT / "tools/package.sh", "buster", tmp_path / "out"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "package.sh: buster is neither bookworm nor trixie\n")
