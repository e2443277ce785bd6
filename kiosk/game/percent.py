"""A chance as players read it. Apart from the hints, so that the web process needs no numpy."""


def percent(chance: float) -> str:
    """Never rounds a slim chance to nothing, or a good one to certainty."""
    whole = round(chance * 100)
    if whole == 0 and chance > 1e-4:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 - 1e-9 else f"{whole}%"


def shares(chances: dict[int, float]) -> dict[int, int]:
    """Whole percentages that add up to 100. A shared win is split between those who share it."""
    total = sum(chances.values())
    if not total:
        return {}
    exact = {player: 100 * chance / total for player, chance in chances.items()}
    whole = {player: int(share) for player, share in exact.items()}
    for player in sorted(exact, key=lambda player: whole[player] - exact[player])[
        : 100 - sum(whole.values())
    ]:
        whole[player] += 1
    return whole
