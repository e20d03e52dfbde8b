// Sorting, filtering, keys and the theme of the report.  It never makes markup
// from the text of a page.
// @ts-check
"use strict";

const root = document.documentElement;
root.classList.add("has-script");

/** Return the elements that match SELECTOR within PARENT.
    @param {string} selector @param {ParentNode} parent @returns {HTMLElement[]} */
function all(selector, parent = document) {
  return Array.from(parent.querySelectorAll(selector));
}

/** Return the theme that the user chose, after storing CHOICE if it is given.
    A sandboxed page, as some CI servers make it, has no storage.
    @param {string} [choice] @returns {string | null} */
function chosenTheme(choice) {
  try {
    if (choice) localStorage.setItem("etm2gcda-theme", choice);
    return localStorage.getItem("etm2gcda-theme");
  } catch {
    return null;
  }
}

const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
root.classList.toggle("dark", (chosenTheme() ?? systemTheme) === "dark");

/** Make TABLE sort by its headings, and filter by its search box.
    @param {HTMLTableElement} table */
function enhanceTable(table) {
  const body = table.tBodies[0];
  const rows = Array.from(body.rows);
  const box = /** @type {HTMLInputElement=} */ (all(`input[data-table=${table.id}]`)[0]);
  const showAll = document.createElement("button");
  let limit = Number(table.dataset.shown);

  function refresh() {
    const words = (box?.value ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    let found = 0;
    for (const row of rows) {
      const matches = words.every(word => Array.from(row.cells).some(
        cell => !cell.matches(".n") && cell.textContent?.toLowerCase().includes(word)));
      row.classList.toggle("more", !matches || ++found > limit);
    }
    box?.nextElementSibling?.replaceChildren(words.length ? `${found} of ${rows.length}` : "");
    showAll.textContent = `Show all ${found}`;
    showAll.hidden = found <= limit;
  }

  /** @param {HTMLElement} heading @param {number} column */
  function sortBy(heading, column) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const { compare } = new Intl.Collator("en", { numeric: true });
    for (const other of all("th", table)) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort((left, right) => {
      const a = left.cells[column], b = right.cells[column];
      return sign * (a.dataset.key ? Number(a.dataset.key) - Number(b.dataset.key)
        : compare(a.textContent ?? "", b.textContent ?? ""));
    });
    body.replaceChildren();
    for (const row of rows) body.append(row);
    refresh();
  }

  all("th", table).forEach((heading, column) => heading.onclick = () => sortBy(heading, column));
  box?.addEventListener("input", refresh);
  showAll.onclick = () => {
    limit = Infinity;
    refresh();
  };
  table.after(showAll);
  refresh();
}

/** Return the number of the line that the address names, or 0.  */
function targetLine() {
  return Number(/^#L(\d+)$/.exec(location.hash)?.[1] ?? 0);
}

/** If the line that the address names is on another page of the file, go there.  */
function findLine() {
  const line = targetLine();
  const page = all(".pager a").find(link => line <= Number(link.dataset.last));
  if (line && page && !page.matches("[aria-current]"))
    location.replace(`${page.getAttribute("href")}#L${line}`);
}

/** Go to the next stretch of uncovered lines, or with a STEP of -1 the previous.
    @param {number} step */
function goToGap(step) {
  const lines = all(".source details");
  const starts = lines.filter((line, i) => line.matches(".gap")
    && !(lines[i - 1]?.matches(".gap") && lines[i - 1].firstElementChild?.matches(":not(.partial)")));
  const from = targetLine() || (step > 0 ? 0 : Infinity);
  if (step < 0) starts.reverse();
  const next = starts.find(line => step * Number(line.id.slice(1)) > step * from);
  if (next) {
    location.replace(`#${next.id}`);
    return;
  }

  // Try the pages beyond this one, and then start again from the far end.
  const pages = all(".pager a");
  if (step < 0) pages.reverse();
  const here = pages.findIndex(link => link.matches("[aria-current]"));
  for (const page of [...pages.slice(here + 1), ...pages.slice(0, here)]) {
    const line = page.dataset.gaps?.split(",")[step > 0 ? 0 : 1];
    if (line !== "0") {
      location.assign(`${page.getAttribute("href")}#L${line}`);
      return;
    }
  }
  if (starts.length) location.replace(`#${starts[0].id}`);
}

addEventListener("DOMContentLoaded", () => {
  for (const table of document.querySelectorAll("table")) enhanceTable(table);
  all("#theme")[0].onclick = () => chosenTheme(root.classList.toggle("dark") ? "dark" : "light");
  for (const button of all("#next, #previous"))
    button.onclick = () => goToGap(button.id === "next" ? 1 : -1);
  for (const folder of all("[data-filter]"))
    folder.onclick = () => {
      const box = /** @type {HTMLInputElement} */ (all("input[data-table=files]")[0]);
      box.value = folder.textContent ?? "";
      box.dispatchEvent(new Event("input"));
    };
  findLine();
});
addEventListener("hashchange", findLine);
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement)
    return;
  const box = all("input").at(-1);
  if (event.key === "n" || event.key === "p") goToGap(event.key === "n" ? 1 : -1);
  else if (event.key === "/" && box) {
    box.focus();
    event.preventDefault();
  }
});
