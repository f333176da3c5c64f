// A block's table: sums aligned, the first rows open and the rest a click away.

import { button, element } from "./dom.js";
import { cell, number } from "./formats.js";

const OPEN_ROWS = 12;
const UNITS = { money: "₽", percent: "%" };

export function tableOf({ title, table }, withTitle) {
  const { columns, rows, total_rows: total } = table;
  const lines = rows.map((row) =>
    element("tr", {}, columns.map(({ type }, place) => element("td", { class: type }, cell(row[place], type)))),
  );
  // Hiding only a row or two would save nothing.
  const shown = lines.length > OPEN_ROWS + 3 ? OPEN_ROWS : lines.length;
  const body = element("tbody", {}, lines.slice(0, shown));
  const grid = element("table", {}, element("thead", {}, element("tr", {}, columns.map(heading))), body);
  const frame = element("div", { class: "frame", role: "region", "aria-label": title, tabindex: 0 }, grid);
  const count = element("span", {}, counted(shown, total));
  const more = button(`Показать ещё ${lines.length - shown}`, () => {
    body.append(...lines.slice(shown));
    count.textContent = counted(lines.length, total);
    more.remove();
    frame.focus({ preventScroll: true });
  });
  const foot = shown < total && element("p", { class: "rest" }, count, shown < lines.length && more);
  return element("section", { class: "table" }, withTitle && element("h3", {}, title), frame, foot);
}

function heading({ title, type }) {
  const unit = UNITS[type];
  return element("th", { class: type, scope: "col" }, unit && !title.includes(unit) ? `${title},\u00a0${unit}` : title);
}

function counted(shown, total) {
  return `Показано строк: ${shown} из ${number(String(total))}`;
}
