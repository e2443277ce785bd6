import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in links(page):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert len(PAGES) > 10 and broken == []


def test_every_page_and_picture_is_linked_to():
    linked = {(page.parent / file).resolve() for page in PAGES for file, _ in links(page)}
    assert [path for path in ROOT.glob("docs/**/*.*") if path.resolve() not in linked] == []


def test_the_pi_is_flashed_with_imager_2_and_apt_is_updated():
    """Imager 1 seems to set Trixie up and applies nothing, and a fresh card's lists of packages are stale."""
    page = " ".join((ROOT / "docs/host/pi.md").read_text().split())
    assert "Imager 2.0" in page and "apt update" in page


def test_the_stand_has_the_pi_on_the_screens_back_and_a_hood():
    lines = (ROOT / "docs/host/mounting.md").read_text().splitlines()
    (screen,) = (line for line in lines if "Touch Display 2" in line)
    assert all(fact in screen for fact in ("on its back", "short lead", "hood", "500 cd/m²"))
