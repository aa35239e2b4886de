"""Names that begin alike, at a full table on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Game
from tests.builders import facts

ALIKE = ["김민준 (24학번)", "김민준 (25학번)", "김민서", "김민수", "남궁민수", "남궁민서"]
ALIKE += ["Christopher Lee", "Christopher Lim", "Alexandrina1", "Alexandrina2"]
CUT_OFF = """(headings) => headings.filter((heading) => {
  const letters = new Range();
  letters.selectNodeContents(heading.firstChild);
  const [text, box] = [letters, heading.firstChild].map((part) => part.getBoundingClientRect());
  return text.width > box.width + 1 || text.height > heading.offsetHeight + 1;
}).map((heading) => heading.textContent)"""


def full_table(site):
    game = Game(site, ALIKE)
    game.add(facts(sitting_out=[5, 6, 7, 8, 9]))
    return game


@pytest.mark.parametrize("sheet", ["scorekeeper's", "watcher's", "offline"])
def test_every_column_is_headed_by_its_whole_name_and_no_two_lines_are_named_alike(phone, site, sheet):
    game = full_table(site)
    phone.open(site.url + {"scorekeeper's": game.page + "sheet/", "watcher's": game.watch}.get(sheet, game.page))
    if sheet == "offline":
        phone.lose_signal()
        phone.tap("Sheet")
    headings = phone.page.locator(".sheet thead th")
    expect(headings).to_have_text(ALIKE)
    assert headings.evaluate_all(CUT_OFF) == []
    assert len(set(phone.page.locator("score-chart text").all_text_contents())) == 10
    phone.is_accessible()


def test_five_long_names_still_fit_without_scrolling(phone, site):
    game = Game(site, ALIKE[5:])
    game.add(facts())
    phone.open(site.url + game.watch)
    assert phone.page.locator(".sheet thead th").evaluate_all(CUT_OFF) == []
    assert phone.page.locator(".scroller").evaluate("card => card.scrollWidth <= card.clientWidth")


def test_a_shortened_name_keeps_what_tells_it_from_the_others(phone, site):
    def shortened(*names):
        script = """async (names) => {
          const { shortNames } = await import(new URL("names.js", document.querySelector("[src$='site.js']").src));
          return shortNames(names, 9);
        }"""
        return phone.page.evaluate(script, list(names))

    phone.open(site.url)
    assert shortened("Mina", "Christopher") == ["Mina", "Christop…"]
    assert shortened("Christopher Lee", "Christopher Lim") == ["Chris…Lee", "Chris…Lim"]
    assert shortened("김민준 (24학번)", "김민준 (25학번)") == ["김민준…24", "김민준…25"]
    assert shortened("박소라 (23학번)", "김민준", "김민준 (25학번)")[:2] == ["박소라", "김민준"]
    assert shortened("김민준", "김민준 (25학번)")[1] != "김민준"
    stubborn = [f"Wolfeschlegel{one}steinhausen{other}" for one in "ab" for other in "cd"]
    assert len(set(shortened(*stubborn))) == 4
