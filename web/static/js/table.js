// A block's table: sums aligned, headings that sort, rows that open.

import { element, opener } from "./dom.js";
import { cell } from "./formats.js";
import { pagedOf, sortButton } from "./rows.js";

const PAGE_ROWS = 10;
const LONG_PAGE_ROWS = 25;
const SENTENCE_CHARS = 70;
const CROWDED_CHARS = 24;
const CROWDED_COLUMNS = 7;
const UNITS = { money: "₽", percent: "%" };

export function tableOf(block, open) {
  const { rows, columns: all, marks = [], total_rows: total } = block.table;
  // Sentences, or any long text among many columns, would be squeezed to a word a line, so they go under their row.
  const longest = all.length > CROWDED_COLUMNS ? CROWDED_CHARS : SENTENCE_CHARS;
  const noted = all.filter((_, place) => place > 1 && meanLength(rows, place) > longest).map(({ title }) => title);
  // Sub-accounts mean nothing away from their account.
  const sorts = total > 1 && !marks.includes("subtotal");
  const isReport = noted.length === 0 && (total > rows.length || all.length > CROWDED_COLUMNS);
  return pagedOf(block, isReport ? LONG_PAGE_ROWS : PAGE_ROWS, (given, page, sort, setSort) => {
    const columns = given.map((column, place) => ({ ...column, place }));
    const notes = columns.filter(({ title }) => noted.includes(title));
    const inline = columns.filter((column) => !notes.includes(column));
    const head = element("tr", {}, inline.map((column) => heading(column, sort, sorts && setSort)));
    const grid = element("table", {}, element("thead", {}, head), page.map((row) => rowOf(row, inline, notes, open)));
    return element("div", { class: "frame", role: "group", "aria-label": block.title, tabindex: 0 }, grid);
  });
}

function meanLength(rows, place) {
  return rows.reduce((length, row) => length + (row[place]?.length ?? 0), 0) / rows.length;
}

function rowOf({ cells, opens, mark }, inline, notes, open) {
  const named = opens && inline.find(({ type, place }) => type === "text" && cells[place]);
  const link = named || (opens && inline[0]);
  const shown = inline.map((column) => {
    const text = cell(cells[column.place], column.type);
    const isLong = column.type === "text" && text.length > CROWDED_CHARS;
    const attributes = { class: isLong ? "text long" : column.type, "data-title": titled(column) };
    return element("td", attributes, column === link ? opener(text, opens, open) : text);
  });
  const lines = notes
    .filter(({ place }) => cells[place])
    .map(({ title, place }) => element("p", {}, element("span", {}, `${title}: `), cells[place]));
  const under = lines.length > 0 && element("tr", {}, element("td", { class: "notes", colspan: inline.length }, lines));
  const body = element("tbody", mark ? { "data-mark": mark } : {}, element("tr", {}, shown), under);
  // The whole row is a target, unless the click only ended selecting a sum to copy.
  const isPlainClick = (event) => !event.target.closest("button") && getSelection().isCollapsed;
  if (opens) body.addEventListener("click", (event) => isPlainClick(event) && open(opens));
  return body;
}

function titled({ title, type }) {
  return UNITS[type] && !title.includes(UNITS[type]) ? `${title},\u00a0${UNITS[type]}` : title;
}

function heading(column, sort, setSort) {
  const label = titled(column);
  const sorter = setSort && sortButton(label, column, sort, setSort);
  const order = sorter?.dataset?.order ? { "aria-sort": sorter.dataset.order } : {};
  return element("th", { class: column.type, scope: "col", ...order }, sorter || label);
}
