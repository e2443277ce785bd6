"""The web process's questions to the kiosk, which answers them between two frames."""

import asyncio
from collections.abc import Callable
from itertools import count

from kiosk.language.catalogue import Language, current_language
from kiosk.web.guards import TIMEOUT_S, RequestRefusedError, WebRefusal
from kiosk.web.messages import Call, CallAnswer, LanguageWanted, PhoneRequest


class KioskCalls:
    def __init__(self, send: Callable[[Call | LanguageWanted], None]) -> None:
        self._send, self._numbers = send, count()
        self._awaited: dict[int, asyncio.Future[CallAnswer]] = {}
        self._wanted: set[Language] = set()

    def want(self, language: Language) -> None:
        if language not in self._wanted:
            self._wanted.add(language)
            self._send(LanguageWanted(language))

    def hear(self, answer: CallAnswer) -> None:
        if (awaited := self._awaited.get(answer.number)) and not awaited.done():
            awaited.set_result(answer)

    async def ask(self, request: PhoneRequest) -> object:
        """Raises RequestRefusedError if the kiosk refuses, or says nothing."""
        number = next(self._numbers)
        self._awaited[number] = asyncio.get_running_loop().create_future()
        try:
            self._send(Call(number, request, current_language()))
            answer = await asyncio.wait_for(self._awaited[number], TIMEOUT_S)
        except TimeoutError:
            raise RequestRefusedError.of(WebRefusal.NO_ANSWER) from None
        finally:
            del self._awaited[number]
        if answer.refusal:
            raise RequestRefusedError(409, answer.refusal)
        return answer.value
