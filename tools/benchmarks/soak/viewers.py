"""A crowd that follows the scoreboard over loopback."""

import json
import time
from multiprocessing.connection import Connection


def is_stalled(viewer: int) -> bool:
    return viewer % 10 == 0


def state_of(game: int | None, boxes: int, dice: list[int], held: list[int]) -> str:
    return f"{game} {boxes} {dice} {held}"


def view(pipe: Connection, port: int, viewers: int) -> None:
    import asyncio  # not in the process that is measured

    arrivals: list[tuple[str, float]] = []

    async def viewer(stalled: bool) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET /events HTTP/1.0\r\n\r\n")
        if stalled:
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            await asyncio.Event().wait()
        async for line in reader:
            if line.startswith(b"data: {") and (board := json.loads(line[5:]))["turn"]:
                boxes = sum(len(player["card"]) for player in board["game"]["players"])
                arrivals.append(
                    (
                        state_of(board["game"]["game"], boxes, board["turn"]["dice"], board["turn"]["held"]),
                        time.monotonic(),
                    )
                )

    async def crowd() -> None:
        tasks = [asyncio.create_task(viewer(is_stalled(number))) for number in range(viewers)]
        await asyncio.to_thread(pipe.recv)
        pipe.send(arrivals)
        del tasks

    asyncio.run(crowd())
