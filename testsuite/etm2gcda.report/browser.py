"""Drive a report in headless Chromium, and print PASS and FAIL lines.

    browser.py REPORT GCOV-JSON HOSTILE-REPORT LONG-REPORT
"""

import json
import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "disable-dev-shm-usage", "window-size=1280,800"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def check(name, expected, actual):
    if expected != actual:
        print(f"expected: {expected}\nactual:   {actual}")
    print("PASS:" if expected == actual else "FAIL:", name)


class Report:
    def __init__(self, browser, folder):
        self.browser = browser
        self.folder = Path(folder).resolve()

    def open(self, page):
        self.browser.get(f"{self.folder.as_uri()}/{page}")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def follow(self, text):
        self.browser.find_element(By.LINK_TEXT, text).click()

    def texts(self, selector):
        """Return the text of each element that matches and can be seen."""
        return self.browser.execute_script(
            "return Array.from(document.querySelectorAll(arguments[0]))"
            ".filter(e => e.checkVisibility()).map(e => e.textContent.trim())", selector)

    def press(self, key):
        webdriver.ActionChains(self.browser).send_keys(key).perform()

    def target(self):
        return self.browser.execute_script("return document.querySelector(':target')?.id")

    def wait_for(self, line):
        WebDriverWait(self.browser, 60).until(lambda _: self.target() == line)
        return self.browser.current_url.rsplit("/", 1)[1]


def check_numbers(report, files):
    lines = [line for file in files for line in file["lines"]]
    ways = [way for line in lines for way in line["branches"]]
    functions = [function for file in files for function in file["functions"]]
    report.open("index.html")
    check("the overview has gcov's totals",
          [f"{sum(item[key] > 0 for item in items)} of {len(items)}" for items, key in
           ((lines, "count"), (ways, "count"), (functions, "execution_count"))],
          report.texts(".tile progress + span")[:3])
    report.follow("Functions")
    check("each function has gcov's calls",
          {function["name"]: str(function["execution_count"]) for function in functions},
          dict(zip(report.texts("td.name"), report.texts("td.n"))))
    for file in files:
        name = Path(file["file"]).name
        report.open(f"source-{name}.html")
        check(f"each line of {name} has gcov's count",
              {str(line["line_number"]): f'{line["count"]:,}' for line in file["lines"]},
              dict(zip(report.texts(".line:has(b) > a"), report.texts(".line > b"))))


def check_tables(report, files):
    calls = sorted(f["execution_count"] for file in files for f in file["functions"])
    report.open("functions.html")
    report.find("th.n button").click()
    check("a heading sorts by number", calls, [int(n) for n in report.texts("td.n")])
    report.find("th.n button").click()
    check("a second click reverses that", calls[::-1], [int(n) for n in report.texts("td.n")])
    report.press("/")
    report.press("COMP")
    check("the filter keeps the rows that match", ["compare", "complain"],
          report.texts("td.name"))
    report.follow("Never ran")
    check("the functions that never ran are one click away", ["complain"],
          report.texts("td.name"))
    report.follow("complain")
    check("a function leads to its line", ["complain (int value)"], report.texts(":target code"))
    report.follow("Files")
    report.follow("lib/")
    check("a folder filters the files", ["lib/spare.c"], report.texts("#files td.name"))
    report.follow("Not linked")
    check("the functions that were not linked are one click away", ["spare"],
          report.texts("td.name"))


def check_source(report, files):
    lines = next(file for file in files if file["file"].endswith("sorter.c"))["lines"]
    gaps = [line["line_number"] for line in lines
            if not line["count"] or not all(way["count"] for way in line["branches"])]
    report.open("source-sorter.c.html")
    report.press("n")
    check("n goes to the first uncovered line", f"L{gaps[0]}", report.target())
    report.press("n")
    second = report.target()
    report.press("p")
    check("and on, and p goes back", (True, f"L{gaps[0]}"),
          (int(second[1:]) in gaps[1:], report.target()))

    line = next(line for line in lines if len(line["branches"]) == 2 and line["count"] == 23)
    at = f'#L{line["line_number"]}'
    check("a closed line hides its machine code", [], report.texts(f"{at} .code span"))
    report.find(f"{at} code").click()
    check("an open line has the ways of its branch", True,
          any(text.endswith("taken 23, not taken 0") and " ble " in text
              for text in report.texts(f"{at} .code span")))
    address = report.texts(f"{at} .code span a")[0]
    report.find(f"{at} .code span a").click()
    check("an instruction leads to its function's code", f"a{address}", report.target())

    colour = "return getComputedStyle(document.body).backgroundColor"
    before = report.browser.execute_script(colour)
    report.find("#theme").click()
    check("the theme changes", True, before != report.browser.execute_script(colour))
    report.find("#theme").click()


def check_hostile(report):
    made = []
    for page in sorted(report.folder.glob("*.html")):
        report.open(page.name)
        made += report.texts("img, marquee, main script") + [page.name] * (
            report.browser.title == "taken")
    check("no input makes an element or runs a script", [], made)
    report.open("files.html")
    report.follow("<marquee>\"'&amp;.c")
    check("markup in a source line stays text", True,
          "/* </code><script>document.title='taken'</script> */" in report.texts("code"))
    report.follow("Machine code")
    check("markup in a symbol stays text", True,
          "<img src=x onerror=document.title='taken'>" in report.texts("td.name"))


def check_long(report):
    report.open("source-long.c.html#L9005")
    check("a link finds a line on a later page", "source4-long.c.html#L9005",
          report.wait_for("L9005"))
    report.open("source-long.c.html")
    report.press("n")
    check("n finds an uncovered line on a later page", "source4-long.c.html#L9002",
          report.wait_for("L9002"))


def main():
    files = [file for text in Path(sys.argv[2]).read_text().splitlines()
             for file in json.loads(text)["files"]]
    with open_browser() as browser:
        report = Report(browser, sys.argv[1])
        check_numbers(report, files)
        check_tables(report, files)
        check_source(report, files)
        check_hostile(Report(browser, sys.argv[3]))
        check_long(Report(browser, sys.argv[4]))


if __name__ == "__main__":
    main()
