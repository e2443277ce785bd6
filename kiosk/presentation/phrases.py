"""Numbers and lists in words."""

from kiosk.game.boxes import FULL_GAME


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def duration(minutes: int) -> str:
    return (
        f"{minutes} min" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min".removesuffix(" 0 min")
    )


def listed(names: list[str]) -> str:
    """Names as they are said: "Ana, Ben and Cy"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def leaderboard_title(turns: int) -> str:
    return {FULL_GAME: "Leaderboard", 1: "Best of the day"}.get(turns, f"Leaderboard: {turns} turns")
