"""How soon the entry pad answers a tap on Save: `python -m benchmarks.save_tap`. Needs Chromium on the PATH."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Report, percentile
from tools.site import Site

DEALS_BEFORE = 100
TAPS = 30
SLOWDOWN = 4  # of the processor, which is how Lighthouse stands in for a mid-range phone
DEAL = {"declarer": 0, "bid": 15, "trump": "hearts", "friend": 3, "points": 16}

# From the tap until the frame that shows the next deal has been painted.
_TIME_A_SAVE = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const [row, place] of [0, 2, 2, 3, 16].entries()) {
    document.querySelectorAll("#pad .keys")[row].children[place].click();
    await painted();
  }
  const heading = () => document.querySelector("#pad h1").textContent;
  const [before, start] = [heading(), performance.now()];
  document.querySelector("#pad .main").click();
  await painted();
  if (heading() === before) throw new Error("The deal was not saved.");
  return performance.now() - start;
}"""


def long_game(site: Site) -> str:
    with httpx.Client(base_url=f"{site.url}/api/v1/") as client:
        game = client.post("games/", json={"players": list("ABCDE")}).json()
        client.headers["Authorization"] = f"Bearer {game['token']}"
        for number in range(1, DEALS_BEFORE + 1):
            deal = DEAL | {"key": f"d{number}", "number": number}
            client.post(f"games/{game['id']}/deals/", json=deal).raise_for_status()
    return str(game["url"])


def time_saves(page: Page, network: str) -> list[float]:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    if network == "hanging":
        page.route("**/api/**", lambda route: None)
    page.context.set_offline(network == "gone")
    return [page.evaluate(_TIME_A_SAVE) for _ in range(TAPS)]


def main() -> int:
    report = Report(f"{TAPS} taps on Save after {DEALS_BEFORE} deals, processor slowed {SLOWDOWN} times")
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for network in ("good", "hanging", "gone"):
            page = browser.new_page(viewport={"width": 360, "height": 640}, service_workers="block")
            page.goto(long_game(site))
            times = time_saves(page, network)
            report.heading(f"Network {network}")
            report.figure("median", statistics.median(times), "ms")
            report.figure("95th percentile", percentile(times, 95), "ms", at_most=100)
            page.close()
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
