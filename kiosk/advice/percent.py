"""A chance as players read it. Apart from the hints, so that the web process needs no numpy."""


def percent(chance: float) -> str:
    """Never rounds a slim chance to nothing, or a good one to certainty."""
    whole = round(chance * 100)
    if whole == 0 and chance > 1e-4:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 - 1e-9 else f"{whole}%"
