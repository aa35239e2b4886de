"""What a phone downloads to open the entry pad for the first time: `python -m benchmarks.weight`."""

import shutil
import sys
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.report import Report
from tools.site import Site

_BODIES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((entry) => entry.encodedBodySize)"""


def main() -> int:
    report = Report("The entry page of a new game, with an empty cache")
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        url = httpx.post(f"{site.url}/api/v1/games/", json={"players": list("ABCDE")}).json()["url"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for locale in ("en", "ko"):
            page = browser.new_page(viewport={"width": 360, "height": 640}, locale=locale, service_workers="block")
            page.goto(url)
            page.wait_for_selector("#pad .key")
            sizes = page.evaluate(_BODIES)
            report.heading(f"Language {locale}")
            report.figure("files", len(sizes))
            report.figure("compressed", sum(sizes) / 1000, "KB", at_most=100)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
