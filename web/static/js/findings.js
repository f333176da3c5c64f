// Findings as cards: how grave, what is wrong, and what to do about it.

import { element, opener } from "./dom.js";
import { cell } from "./formats.js";
import { pagedOf, sortButton } from "./rows.js";

const PAGE_CARDS = 5;
const OPENS = { chain: "Разобрать цепочку", document: "Открыть документ", account_card: "Открыть карточку счёта" };

export function holdsFindings({ table }) {
  return table.columns.some(({ role }) => role === "fix");
}

export function findingsOf(block, open) {
  return pagedOf(block, PAGE_CARDS, (columns, page, sort, setSort) => {
    const sorters = columns
      .filter(({ type, role }) => type !== "text" || role === "severity")
      .map((column) => sortButton(column.title, column, sort, setSort));
    const bar = block.table.total_rows > 2 && element("p", { class: "sorters" }, "Порядок:", sorters);
    return element("div", { class: "cards" }, bar, page.map((row) => cardOf(row, columns, open)));
  });
}

function cardOf({ cells, opens, mark }, columns, open) {
  const [subject, ...rest] = columns.map((column, place) => ({ ...column, text: cell(cells[place], column.type) }));
  const of = (role) => rest.find((field) => field.role === role).text;
  const sums = rest.filter(({ type }) => type === "money");
  const sum = sums.length === 1 ? sums[0] : null;
  const facts = rest
    .filter((field) => !field.role && field.text && field !== sum)
    .map(({ title, type, text }) => element("p", {}, `${title}: ${text}${type === "money" ? "\u00a0₽" : ""}`));
  return element(
    "section",
    { class: "finding", "data-severity": mark },
    element("p", { class: "grade" }, element("b", {}, `Важность ${of("severity")}`), element("span", {}, of("check"))),
    element("div", { class: "subject" }, element("h4", {}, subject.text), sum && sum.text !== "0,00" && element("b", {}, `${sum.text}\u00a0₽`)),
    element("p", {}, of("why")),
    element("p", { class: "fix" }, element("b", {}, "Что сделать. "), of("fix")),
    element("div", { class: "facts" }, facts),
    opens && element("p", {}, opener(OPENS[opens.query.what], opens, open)),
  );
}
