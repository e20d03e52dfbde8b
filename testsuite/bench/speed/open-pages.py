"""Print the least milliseconds in which Chromium loads each page that is named."""

import sys
from pathlib import Path

from browser import open_browser

LOAD_TIME = "return performance.getEntriesByType('navigation')[0].loadEventEnd"


def load_time(browser, page):
    browser.get("about:blank")
    browser.get(Path(page).resolve().as_uri())
    return browser.execute_script(LOAD_TIME)


with open_browser() as chromium:
    print(*(round(min(load_time(chromium, page) for _ in range(3))) for page in sys.argv[1:]))
