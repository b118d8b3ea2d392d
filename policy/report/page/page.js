// Searches, filters and sorts what the page already holds. It only moves and hides
// elements and sets plain text, so nothing from a user's code becomes markup.
"use strict";

// rowsAtOnce bounds what is laid out, which keeps a table of any length quick.
const rowsAtOnce = 50;

const byId = (id) => document.getElementById(id);

// matcher tests lower-case text for every word in a search box.
function matcher(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

function setUpFindings() {
  const search = byId("finding-search");
  if (!search) return;
  const findings = Array.from(document.querySelectorAll(".finding"), (element) => {
    const file = element.parentElement, rule = file.parentElement;
    return { element, file, rule, text: `${rule.dataset.rule} ${element.textContent}`.toLowerCase() };
  });
  const groups = document.querySelectorAll(".rule, .file");
  const openAtFirst = new Set(Array.from(groups).filter((group) => group.open));

  search.addEventListener("input", () => {
    const matches = matcher(search), withMatch = new Set();
    let found = 0;
    for (const { element, file, rule, text } of findings) {
      element.hidden = !matches(text);
      if (!element.hidden) {
        found++;
        withMatch.add(file).add(rule);
      }
    }
    const searching = search.value.trim() !== "";
    for (const group of groups) {
      group.hidden = !withMatch.has(group);
      group.open = searching ? found <= rowsAtOnce || group.matches(".rule") : openAtFirst.has(group);
    }
    byId("finding-status").value = searching ? `${found} of ${findings.length} findings` : "";
  });
}

function setUpKernels() {
  const table = byId("kernel-table");
  if (!table) return;
  const search = byId("kernel-search"), more = byId("more-kernels"), body = table.tBodies[0];
  const rows = Array.from(body.rows, (element) => {
    const cells = Array.from(element.cells, (cell) => cell.textContent);
    return {
      element, cells, count: Number(cells[2]),
      text: `${cells.join(" ")} ${element.cells[0].title}`.toLowerCase(),
      tags: Array.from(element.querySelectorAll("[data-tag]"), (tag) => tag.dataset.tag),
    };
  });
  const kernelsIn = (some) => some.reduce((sum, row) => sum + row.count, 0);

  function show(limit = rowsAtOnce) {
    const matches = matcher(search), aspect = document.querySelector("[name=aspect]:checked").value;
    const found = rows.filter((row) => (aspect === "" || row.tags.includes(aspect)) && matches(row.text));
    const shown = document.createDocumentFragment();
    for (const row of found.slice(0, limit)) shown.append(row.element);
    body.replaceChildren(shown);
    byId("kernel-status").value = `${kernelsIn(found)} of ${kernelsIn(rows)} kernels`;
    more.hidden = found.length <= limit;
    more.textContent = `Show more (${limit} of ${found.length} rows shown)`;
  }

  const collator = new Intl.Collator("en", { numeric: true });
  const headings = Array.from(table.tHead.rows[0].cells);
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : heading.matches(".number");
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    rows.sort((a, b) => (descending ? -1 : 1) * collator.compare(a.cells[column], b.cells[column]));
    show();
  }));
  document.querySelector("#kernels .controls").addEventListener("input", () => show());
  more.addEventListener("click", () => show(4 * body.rows.length));
  show();
  table.classList.add("ready");
}

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => {
  setUpFindings();
  setUpKernels();
});
