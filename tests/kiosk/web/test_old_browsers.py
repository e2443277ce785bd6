"""The pages need Chromium 84, Safari on iOS 15.4 or Firefox 98, and say so to anything older."""

import re
from importlib.resources import files

import pytest

from kiosk.language.catalogue import _, speaking
from tests.support.browsers import look

FOLDER = files("kiosk.web") / "page"
TOO_OLD = "This browser is too old."
# What one of those three lacks, of the things that are most often reached for.
NEWER = {
    ".css": [
        r":(is|where|has|focus-visible|modal)\b",
        r":not\([^()]*[, >][^()]*\)",
        r"[{;]\s*(inset[\w-]*|aspect-ratio|(margin|padding|border)-(inline|block))\s*:",
        r"[{;]\s*(translate|rotate|scale|accent-color|text-wrap|container[\w-]*|content-visibility)\s*:",
        r"\b(color-mix|light-dark|oklch|oklab|round)\(",
        r"\d([dsl]v(h|w|min|max)|cq(w|h|i|b|min|max)|r?lh)\b",
        r"@(container|layer|property|scope|starting-style)\b|@media[^{]*[<>]|&|\bsubgrid\b|:\s*clip\b",
    ],
    ".js": [
        r"(\?\?|\|\||&&)=|\bstatic\s*\{|\bthis\.#|\(\?<[=!]|^(const .* = )?await\b",
        r"\.(at|findLast|findLastIndex|replaceAll|toSorted|toReversed|toSpliced|with|checkVisibility)\(",
        r"\b(structuredClone|Object\.(hasOwn|groupBy)|Promise\.(any|withResolvers)|AbortSignal\.\w+)\(",
        r"\bIntl\.(?!PluralRules|Collator)|\brandomUUID\b|\brequestSubmit\b|\bloadingdone\b|:(is|has)\(",
    ],
}
# What each old browser lacks, of the things that the check asks for.
OLD = {
    "Chromium 83": "delete Animation.prototype.finished",
    "Safari 15.3": "delete window.HTMLDialogElement",
    "Chromium 38": "delete window.Animation",
}


def code_of(file):
    return re.sub(r"/\*.*?\*/|(^| )// [^\n]*", "", file.read_text(), flags=re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("suffix", NEWER)
def test_the_pages_use_nothing_newer(suffix):
    own = [file for file in FOLDER.iterdir() if file.name.endswith(suffix)]
    newer = re.compile("|".join(NEWER[suffix]), re.MULTILINE)
    assert own and [(file.name, use[0]) for file in own for use in newer.finditer(code_of(file))] == []


def test_the_oldest_browser_can_read_the_check():
    assert not re.search(r"=>|`|\?[.?]|\.\.\.|\b(let|const|class|import)\b", code_of(FOLDER / "too_old.js"))


def reopen(page, script):
    page.add_init_script(script)
    page.reload()


@pytest.mark.browser
@pytest.mark.parametrize("lack", OLD.values(), ids=OLD)
def test_a_browser_that_is_too_old_is_told_so_on_every_page(host, visit, expect, lack):
    tv = visit(host.port, "tv")
    expect(tv.get_by_text(TOO_OLD)).to_be_hidden()
    tv.route("**/board.js", lambda script: script.abort())  # which it could not read
    reopen(tv, lack)
    look(tv, "too-old")
    for path in ("tv", "", "summary", "host"):
        tv.goto(f"http://127.0.0.1:{host.port}/{path}")
        expect(tv.get_by_text(TOO_OLD)).to_be_in_viewport()
        assert tv.locator("body > :visible").count() == 1


@pytest.mark.browser
def test_it_is_told_in_its_readers_language(host, visit, expect):
    phone = visit(host.port, "phone", locale="de-DE")
    reopen(phone, OLD["Safari 15.3"])
    with speaking("de"):
        expect(phone.get_by_text(_(TOO_OLD))).to_be_visible()
    look(phone, "too-old")


@pytest.mark.browser
def test_a_tv_without_replace_children_shows_the_game(host, visit, expect):
    tv = visit(host.port, "tv")
    reopen(tv, "delete Element.prototype.replaceChildren")  # as in Chromium 84 and 85
    host.start("Ana", "Ben")
    host.play(1)
    expect(tv.locator("#up")).to_have_text("Ben")
    look(tv, "chromium-84")


@pytest.mark.browser
def test_text_is_fitted_again_when_a_font_comes_late_and_no_event_says_so(host, visit, expect):
    host.change(event="W" * 40)
    tv, held = visit(host.port, "tv"), []
    size = "document.getElementById('event').style.fontSize"
    look(tv, "fonts")
    tv.evaluate("dispatchEvent(new Event('resize'))")
    fitted = tv.evaluate(size)
    tv.route("**/fonts/*", lambda font: held.append(font))
    tv.add_init_script("document.fonts.addEventListener = () => {}")  # Safari never fires loadingdone
    tv.reload(wait_until="domcontentloaded")
    expect(tv.locator("#link")).to_have_text("Live")
    expect(tv.locator("#reach")).to_be_visible()  # the last thing that has the page fitted
    assert tv.evaluate(size) != fitted
    tv.unroute("**/fonts/*")
    tv.wait_for_function(f"fitted => {size} === fitted", arg=fitted)
