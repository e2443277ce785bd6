"""Says what damage has cost."""

from dataclasses import dataclass, field
from itertools import groupby

_MOST_RUNS = 6  # more would not fit on the screen


def games_named(numbers: list[int]) -> str:
    """Such as "game 4", or "games 1 to 3, 7"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    words = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RUNS]]
    others = sum(map(len, runs[_MOST_RUNS:]))
    return f"game{'s' * (len(numbers) > 1)} {', '.join(words)}{f' and {others} more' * bool(others)}"


@dataclass
class Losses:
    """What could be had from neither the games file nor its copy."""

    kept: int = 0  # how many games there still are
    lost: list[int] = field(default_factory=list)
    shortened: dict[int, int] = field(default_factory=dict)  # how many of its last actions a game lost
    maybe_shortened: list[int] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)  # their actions are there, but not all the rest
    is_end_known: bool = True  # no later game can have gone without trace

    def __str__(self) -> str:
        gone = [games_named(self.lost)] if self.lost else []
        gone += [
            f"the last {f'{steps} steps' if steps > 1 else 'step'} of game {number}"
            for number, steps in list(self.shortened.items())[:_MOST_RUNS]
        ]
        doubts = list(self.shortened)[_MOST_RUNS:] + self.maybe_shortened
        maybe = [f"the last steps of {games_named(sorted(doubts))}"] if doubts else []
        if self.unchecked:
            maybe.append(f"the event, date or removed names of {games_named(self.unchecked)}")
        if not self.is_end_known:
            maybe.append("any later game" if self.kept else "any game that it held")
        sentences = [f"{self.kept or 'No'} game{'s were' if self.kept > 1 else ' was'} rescued."]
        sentences += [f"Lost: {'; '.join(gone)}."] if gone else []
        sentences += [f"Perhaps lost: {'; '.join(maybe)}."] if maybe else []
        return " ".join(sentences if gone or maybe else [*sentences, "Nothing was lost."])
