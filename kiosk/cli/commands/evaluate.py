"""`evaluate`: scores the reader on a labelled folder."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from kiosk.cli import arguments as flags
from kiosk.cli.labelled_folder import Label, Rigs, load_labels
from kiosk.cli.output import complain, faces, tell
from kiosk.cli.reading_report import Drawings, in_words, read_file
from vision.errors import InputError
from vision.reading import Reading

_OUTCOMES = {
    "right": "Right and sure",
    "asked_right": "Unsure, and right",
    "asked_wrong": "Unsure, and wrong",
    "silently_wrong": "Silently wrong",
    "unreadable_asked": "Unreadable, and asked",
    "unreadable_silent": "Unreadable, silently wrong",
    "error": "Could not be opened",
}


def outcome_of(label: Label, reading: Reading) -> str:
    if not label.readable:
        return "unreadable_silent" if reading.sure else "unreadable_asked"
    if reading.values == sorted(label.values):
        return "right" if reading.sure else "asked_right"
    return "silently_wrong" if reading.sure else "asked_wrong"


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument("labels", type=Path, metavar="LABELS.jsonl")
    parser.add_argument(
        "--draw", type=Path, metavar="DIR", help="save each miss with its reading drawn on it"
    )


def run(arguments: Namespace) -> int:
    labels, folder = load_labels(arguments.labels), arguments.labels.parent
    drawings = Drawings(arguments.draw, [folder / label.file for label in labels])
    rigs = Rigs(labels, folder)
    counts: Counter[str] = Counter()
    for label in labels:
        try:
            picture, reading, area = read_file(folder / label.file, rigs.calibration_for(label))
        except InputError as error:
            complain(str(error))
            counts["error"] += 1
            continue
        outcome = outcome_of(label, reading)
        counts[outcome] += 1
        if outcome not in ("right", "unreadable_asked"):
            fields = {
                "file": label.file,
                "outcome": outcome,
                "truth": sorted(label.values),
                "values": reading.values,
                "problem": reading.problem,
            }
            truth = faces(sorted(label.values)) if label.readable else label.why or "unreadable"
            tell(
                arguments.json,
                fields,
                f"{_OUTCOMES[outcome]}: {label.file} is {truth}, read as {in_words(reading)}",
            )
            drawings.save(folder / label.file, picture, reading, area)
    readable = sum(label.readable for label in labels)
    lines = []
    for outcome, words in _OUTCOMES.items():
        among = (
            len(labels)
            if outcome == "error"
            else len(labels) - readable
            if "unreadable" in outcome
            else readable
        )
        if among and (outcome != "error" or counts[outcome]):
            lines.append(f"{words:27}{counts[outcome]:5} of {among}  {counts[outcome] / among:6.1%}")
    totals = {"readable": readable, "unreadable": len(labels) - readable} | {
        outcome: counts[outcome] for outcome in _OUTCOMES
    }
    tell(arguments.json, totals, "\n".join(lines))
    return int(counts["error"] > 0)
