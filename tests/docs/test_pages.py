import re

import pytest
from support.reference_pages import DOCS, PAGES

from biddable.cli.main import COMMANDS
from biddable.nodes import topics


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_current(name):
    hint = "run: PYTHONPATH=tests:$PYTHONPATH python -m support.reference_pages"
    assert (DOCS / name).read_text(encoding="utf-8") == PAGES[name](), hint


def test_every_command_topic_and_service_is_listed():
    page = (DOCS / "interfaces.md").read_text(encoding="utf-8")
    names = [value.name for value in vars(topics).values() if isinstance(value, topics.Topic)]
    names += [value for name, value in vars(topics).items() if name.endswith("_SERVICE")]
    assert [name for name in names if f"`{name}`" not in page] == []
    assert [name for name in COMMANDS if f"`biddable {name}" not in page] == []


@pytest.mark.parametrize(
    "page", [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
