// A block's table: sums aligned, the first rows open and the rest a click away.

import { button, element } from "./dom.js";
import { cell, number } from "./formats.js";

const OPEN_ROWS = 12;
const SENTENCE_CHARS = 70;
const UNITS = { money: "₽", percent: "%" };

export function tableOf({ title, table }, withTitle) {
  const { rows, total_rows: total } = table;
  const columns = table.columns.map((column, place) => ({ ...column, place }));
  // Sentences would be squeezed to a word a line, so they go under their row.
  const notes = columns.filter(({ place }) => place > 0 && holdsSentences(rows, place));
  const inline = columns.filter((column) => !notes.includes(column));
  const bodies = rows.map((row) => rowOf(row, inline, notes));
  // Hiding only a row or two would save nothing.
  const shown = rows.length > OPEN_ROWS + 3 ? OPEN_ROWS : rows.length;
  const head = element("thead", {}, element("tr", {}, inline.map(heading)));
  const grid = element("table", {}, head, bodies.slice(0, shown));
  const frame = element("div", { class: "frame", role: "region", "aria-label": title, tabindex: 0 }, grid);
  const count = element("span", {}, counted(shown, total));
  const more = button(`Показать ещё ${rows.length - shown}`, () => {
    grid.append(...bodies.slice(shown));
    count.textContent = counted(rows.length, total);
    more.remove();
    frame.focus({ preventScroll: true });
  });
  const foot = shown < total && element("p", { class: "rest" }, count, shown < rows.length && more);
  return element("section", { class: "table" }, withTitle && element("h3", {}, title), frame, foot);
}

function holdsSentences(rows, place) {
  return rows.reduce((length, row) => length + (row[place]?.length ?? 0), 0) > SENTENCE_CHARS * rows.length;
}

function rowOf(row, inline, notes) {
  const cells = inline.map(({ type, place }) => element("td", { class: type }, cell(row[place], type)));
  const lines = notes
    .filter(({ place }) => row[place])
    .map(({ title, place }) => element("p", {}, element("span", {}, `${title}: `), row[place]));
  const under = lines.length > 0 && element("tr", {}, element("td", { class: "notes", colspan: inline.length }, lines));
  return element("tbody", {}, element("tr", {}, cells), under);
}

function heading({ title, type }) {
  const unit = UNITS[type];
  return element("th", { class: type, scope: "col" }, unit && !title.includes(unit) ? `${title},\u00a0${unit}` : title);
}

function counted(shown, total) {
  return `Показано строк: ${shown} из ${number(String(total))}`;
}
