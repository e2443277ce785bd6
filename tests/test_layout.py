"""The source stays easy to find one's way round."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import calibration
import kiosk
import vision

ROOTS = [Path(package.__file__).parent for package in (kiosk, vision, calibration)]
SOURCES = [path for root in ROOTS for path in root.rglob("*.py")]


def test_no_folder_is_a_flat_bag():
    counts = Counter(path.parent for path in SOURCES)
    assert len(counts) > 20 and {folder: n for folder, n in counts.items() if n > 18} == {}


def test_no_class_name_means_two_things():
    files = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                files[node.name].append(path.name)
    assert "Controller" in files and {name: paths for name, paths in files.items() if paths[1:]} == {}
