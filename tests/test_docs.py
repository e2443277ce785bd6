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
