"""What the host is told when a recording has ended."""

from kiosk.camera.messages import Limit
from kiosk.language.catalogue import _
from kiosk.recording.run_folder import SPARE_BYTES, Run


def _why(run: Run, trouble: Limit | str, *, is_on_a_stick: bool) -> str:
    if trouble is Limit.CAP:
        size = f"{run.max_bytes / 1e9:g}"
        return _("{folder} has reached its limit of {size} GB", folder=run.folder, size=size)
    if trouble is Limit.DISK and is_on_a_stick:
        return _("the USB stick is full")
    if trouble is Limit.DISK:
        return _("its disk is down to the last {size} MB, which are left free", size=f"{SPARE_BYTES / 1e6:g}")
    if is_on_a_stick:
        return _("the USB stick was pulled out, or has failed ({cause})", cause=trouble)
    return f"{run.folder}: {trouble}"


def ending_in_words(run: Run, trouble: Limit | str | None, *, is_on_a_stick: bool) -> str:
    """`trouble` is a limit, the cause of a failed write, or None if it was switched off."""
    if trouble:
        why = _why(run, trouble, is_on_a_stick=is_on_a_stick)
        return _("Recording has stopped: {why}. Play goes on as usual.", why=why)
    if is_on_a_stick:
        return _("Recording is off, and saved as {name}. You can pull the stick out.", name=run.folder.name)
    return _("Recording is off, and saved in {folder}.", folder=run.folder)
