"""The pages' own files and artwork. None of them holds a name, and each page is in its reader's language."""

import html
import io
import json
import re
from functools import lru_cache
from pathlib import Path

from aiohttp import web

from kiosk.language.catalogue import LANGUAGES, Language, _, script_messages, speaking
from kiosk.presentation.badges import SYMBOLS
from kiosk.system import fonts

_FOLDER = Path(__file__).parent / "page"
PAGES = {"/": "index.html", "/tv": "index.html", "/summary": "summary.html", "/host": "host.html"}
CODE_PAGE = "code.html"
_TOO_OLD = "too_old.html"  # ends every page, and is shown only by a browser that cannot run the rest
MARKED_TEXT = re.compile(r"\{\{(.+?)\}\}")  # in a page's HTML, which tools/words.py also reads
_FILES = {
    **{f"/{file.name}": file for file in _FOLDER.iterdir() if file.suffix in (".js", ".css")},
    **{f"/fonts/{face}.ttf": Path(fonts.font_path(face)) for face in ("Roboto-Regular", "Roboto-Bold")},
    "/fonts/Display.ttf": Path(fonts.DISPLAY),
}
_ICONS = (
    "camera", "crown", "dice-five", "download-simple", "flag-checkered", "hand-pointing", "image",
    "list-numbers", "pause", "printer", "ranking", "shapes", "trophy", "users-three",
)  # fmt: skip
_ART = {f"/art/{name}.png": name for name in ("wordmark", "cup", *SYMBOLS, *_ICONS)}
ASSETS = {*_FILES, *_ART}
_CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css"}
_CACHE_FOR_A_DAY = {"Cache-Control": "max-age=86400"}  # fonts and artwork are most of a page's bytes
_SYMBOL_PX, _WORDMARK_PX, _CUP_PX = 160, 200, 600  # as large as the TV shows them


def _preferences(header: str) -> list[str]:
    """The languages of an Accept-Language header, the best liked first."""
    asked = re.findall(r"([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?", header.lower())
    weighted = [(float(weight or 1), language) for language, weight in asked]
    return [language for weight, language in sorted(weighted, key=lambda each: -each[0]) if weight]


def language_of(request: web.Request, kiosks: Language) -> Language:
    """A phone follows its browser. A TV is for everyone, so it follows the kiosk."""
    if request.path == "/tv" or "tv" in request.query:
        return kiosks
    asked = _preferences(request.headers.get("Accept-Language", ""))
    return next((known for each in asked for known in LANGUAGES if known == each), kiosks)


@lru_cache
def _read(file: Path) -> bytes:
    return file.read_bytes()


@lru_cache(maxsize=32)
def page_text(file: str, language: Language, kiosks: Language, colours: tuple[str, str]) -> str:
    """With its text translated, and with what its scripts must know before they first draw."""
    given = {"messages": script_messages(language), "kiosk_language": kiosks, "colours": colours}
    data = json.dumps(given, ensure_ascii=False).replace("<", "\\u003c")
    marked = _read(_FOLDER / file).replace(b"</body>", _read(_FOLDER / _TOO_OLD) + b"</body>", 1).decode()
    with speaking(language):
        text = MARKED_TEXT.sub(lambda mark: html.escape(_(mark[1])), marked)
    script = f'<script id="given" type="application/json">{data}</script>'
    return text.replace('lang="en"', f'lang="{language}"', 1).replace("</head>", f"{script}\n</head>", 1)


@lru_cache
def _artwork(name: str) -> bytes:
    """A symbol is white on nothing. As a letter it would be an emoji on some phones, and missing on TVs."""
    from PIL import Image  # it is loaded only if it is wanted

    from kiosk.presentation import art

    if name == "wordmark":
        picture = art.wordmark(_WORDMARK_PX)
    elif name == "cup":
        picture = art.trophy(_CUP_PX)
    else:
        ink = art.symbol(name, _SYMBOL_PX)
        picture = Image.merge("LA", (Image.new("L", ink.size, 255), ink))
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


async def icon(request: web.Request) -> web.Response:
    """Any of the Phosphor set, as a game's guide may name any."""
    try:
        fonts.icon(name := request.match_info["name"])
    except KeyError:
        raise web.HTTPNotFound() from None
    return web.Response(body=_artwork(name), content_type="image/png", headers=_CACHE_FOR_A_DAY)


async def asset(request: web.Request) -> web.Response:
    if request.path in _ART:
        body = _artwork(_ART[request.path])
        return web.Response(body=body, content_type="image/png", headers=_CACHE_FOR_A_DAY)
    file = _FILES[request.path]
    if file.suffix == ".ttf":
        return web.Response(body=_read(file), content_type="font/ttf", headers=_CACHE_FOR_A_DAY)
    return web.Response(body=_read(file), content_type=_CONTENT_TYPES[file.suffix], charset="utf-8")
