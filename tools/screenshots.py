"""Retakes the manual's pictures from the simulated demo: `python -m tools.screenshots`."""

import base64
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from tools.site import ROOT, Site

IMAGES = ROOT / "docs" / "images"
PHONE: ViewportSize = {"width": 360, "height": 640}
LAPTOP: ViewportSize = {"width": 1040, "height": 640}
CLUB = "/c/demo/"
KEYS = ("Declarer", "Bid", "Trump", "Friend", "Points taken")
KOREAN_KEYS = ("주공", "공약", "기루다", "프렌드", "여당 점수 카드")
# The place of the key to press in each group; the last deal is left unsaved, to show its preview.
DEALS = ((0, 2, 1, 2, -5), (2, 1, 0, 0, -9), (4, 3, 2, 1, -3), (1, 1, 3, 3, -6), (3, 2, 1, 0, -5))
OLD_SHEET = """Date,Mina,Joon,Sora,Hyun,Dami
2019-03-08,4,2,-2,-2,-2
,-3,-3,6,3,-3
2019-03-15,-1,4,-1,-1,-1
Total,0,3,3,0,-6
"""


def picture(page: Page, address: str | None = None) -> bytes:
    if address:
        page.goto(address)
    page.mouse.move(0, 0)
    return page.screenshot(animations="disabled")


def save(browser: Browser, name: str, *pictures: bytes) -> None:
    """Side by side and framed, so that a pale page has an edge in the manual."""
    images = "".join(f"<img src='data:image/png;base64,{base64.b64encode(png).decode()}'>" for png in pictures)
    style = "div { display: flex; gap: 12px; width: max-content } img { border: 1px solid #999; border-radius: 10px }"
    with browser.new_page() as page:
        page.set_content(f"<style>{style}</style><div>{images}</div>")
        page.locator("div").screenshot(path=IMAGES / f"{name}.png", omit_background=True)


def a_game(page: Page, groups: tuple[str, ...], save_deal: str, sheet: str) -> tuple[bytes, bytes]:
    """The pad with a deal ready to save, and the sheet so far."""
    page.goto(f"{CLUB}games/new/")
    for seat in range(5):
        page.locator(".people input").nth(seat).click()
    page.locator("form button.main").click()
    pad = page.locator("#pad")
    for deal in DEALS:
        for group, place in zip(groups, deal, strict=True):
            keys = pad.get_by_role("group", name=group, exact=True).get_by_role("button")
            keys.nth(place if place >= 0 else keys.count() + place).click()
        if deal is not DEALS[-1]:
            pad.get_by_role("button", name=save_deal, exact=True).click()
    expect(page.locator(".outbox")).to_have_count(0)
    expect(page.locator("#toast")).to_be_empty(timeout=10_000)
    entry = picture(page)
    pad.get_by_text(sheet, exact=True).click()
    expect(page.locator("#panel .sheet")).to_be_visible()
    return entry, picture(page)


def first_link(page: Page, address: str, selector: str) -> str:
    page.goto(address)
    return page.locator(selector).first.get_attribute("href") or ""


def take_all(browser: Browser, url: str, password: str) -> None:
    page = browser.new_page(base_url=url, viewport=PHONE, locale="en-US")
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    korean = browser.new_page(base_url=url, viewport=PHONE, locale="ko-KR", storage_state=page.context.storage_state())

    table, korean_table = picture(page, CLUB), picture(korean, CLUB)
    player = picture(page, first_link(page, f"{CLUB}ranking/", ".board a[href*='/players/']"))
    save(browser, "club", table, player)
    save(browser, "game", *a_game(page, KEYS, "Save deal", "Sheet"))
    save(browser, "korean", *a_game(korean, KOREAN_KEYS, "저장", "점수표"), korean_table)

    page.set_viewport_size(LAPTOP)
    public = first_link(page, f"{CLUB}tournaments/", "a[href^='/t/']")
    save(browser, "board", picture(page, f"{CLUB}tournaments/1/"))
    save(browser, "projector", picture(page, f"{public}projector/"))

    page.goto(f"{CLUB}imports/")
    page.get_by_label("Sheet file").set_input_files(
        {"name": "2019.csv", "mimeType": "text/csv", "buffer": OLD_SHEET.encode()}
    )
    page.get_by_role("button", name="Show the preview").click()
    expect(page.locator(".matches")).to_be_visible()
    save(browser, "import", picture(page))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        demo = site.run("demo")
        if not (password := re.search(r"password (\S+)", demo.stdout)):
            raise SystemExit(demo.stderr)
        with site, sync_playwright() as playwright:
            take_all(playwright.chromium.launch(executable_path=shutil.which("chromium")), site.url, password[1])


if __name__ == "__main__":
    main()
