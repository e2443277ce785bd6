"""Small Debian packages with the shape of Yardzee's."""

import os
import subprocess
import tempfile
from pathlib import Path


def build_package(
    file: Path,
    version: str = "0.3.0+20270601.120000.trixie",
    *,
    name: str = "yardzee",
    arch: str = "arm64",
    starts: bool = True,
) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / "tree"
        (tree / "DEBIAN").mkdir(parents=True)
        (tree / "DEBIAN/control").write_text(
            f"Package: {name}\nVersion: {version}\nArchitecture: {arch}\n"
            "Depends: python3-picamera2\nMaintainer: x\nDescription: x\n"
        )
        (python := tree / "opt/yardzee/current/bin/python").parent.mkdir(parents=True)
        python.write_text(f"#!/bin/sh\nexit {int(not starts)}\n")
        python.chmod(0o755)
        (tree / "opt/yardzee/libraries").write_bytes(os.urandom(50_000))
        subprocess.run(["dpkg-deb", "-Zzstd", "--build", tree, file], check=True, capture_output=True)
    return file
