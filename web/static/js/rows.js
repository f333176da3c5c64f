// Paging and sorting through all rows of a block. A table that came whole is sorted here, a longer one by the server.

import { call, reasonOf, Refused } from "./api.js";
import { button, element } from "./dom.js";
import { number } from "./formats.js";

const GRAVITY = ["низкая", "средняя", "высокая"];
const CHANGED = "Данные изменились после этого ответа. Чтобы увидеть все строки, задайте вопрос ещё раз.";
const collator = new Intl.Collator("ru", { numeric: true });

// `draw` gets the columns, a page of rows as { cells, opens, mark }, the sorting, and a function that sets it.
export function pagedOf(block, usualSize, draw) {
  const total = block.table.selected_rows || block.table.rows.length;
  const isWhole = block.table.rows.length >= total;
  const size = isWhole && total <= usualSize * 1.6 ? total : usualSize;
  const [body, count, fault] = [element("div"), element("span", { role: "status" }), element("p", { role: "alert" })];
  const last = Math.floor((total - 1) / size) * size;
  const moves = [
    ["«", "В начало", () => 0],
    ["‹", "Предыдущие строки", () => Math.max(start - size, 0)],
    ["›", "Следующие строки", () => Math.min(start + size, last)],
    ["»", "В конец", () => last],
  ].map(([sign, name, target]) => {
    const node = button(sign, () => target() !== start && show(target(), sort), { title: name, "aria-label": name });
    return { node, target };
  });
  let held = { table: block.table, sort: null };
  let [start, sort, latest] = [block.table.offset ?? 0, null, 0];

  async function show(from, order) {
    const mine = ++latest;
    const { offset, rows } = held.table;
    const isHeld = order === held.sort && from >= offset && Math.min(from + size, total) <= offset + rows.length;
    try {
      body.ariaBusy = true;
      const table = isWhole || isHeld ? held.table : await served(block, from, order);
      if (mine !== latest) return;
      [held, start, sort, fault.textContent] = [{ table, sort: order }, from, order, ""];
      paint();
    } catch (error) {
      fault.textContent = reasonOf(error);
    } finally {
      body.ariaBusy = false;
    }
  }

  function paint() {
    const { table } = held;
    const all = table.rows.map((cells, place) => ({ cells, place, opens: table.opens?.[place], mark: table.marks?.[place] }));
    const first = start - (table.offset ?? 0);
    const page = (isWhole && sort ? sorted(all, table.columns, sort) : all).slice(first, first + size);
    const focused = body.contains(document.activeElement) && document.activeElement.dataset.sort;
    const scrolled = body.firstChild?.scrollLeft;
    body.replaceChildren(draw(table.columns, page, sort, (order) => show(0, order)));
    body.firstChild.scrollLeft = scrolled;
    [...body.querySelectorAll("[data-sort]")].find((each) => each.dataset.sort === focused)?.focus();
    if (body.getBoundingClientRect().top < 0) body.scrollIntoView();
    count.textContent = `Строки ${number(start + 1)}–${number(start + page.length)} из ${number(total)}`;
    for (const { node, target } of moves) node.ariaDisabled = target() === start;
  }

  paint();
  const pager = total > size && element("div", { class: "pager" }, count, moves.map(({ node }) => node));
  const isTop = total < block.table.total_rows;
  const cut = isTop && element("p", { class: "pager" }, `Показано строк: ${number(total)} из ${number(block.table.total_rows)}`);
  return element("div", { class: "paged" }, body, pager, cut, fault);
}

// A second click reverses the order, and a third brings back the answer's own.
export function sortButton(label, column, sort, setSort) {
  const descending = column.type !== "text" || column.role === "severity";
  const isOn = sort?.column === column.title;
  const next = isOn && sort.descending !== descending ? null : { column: column.title, descending: descending !== isOn };
  const node = button(label, () => setSort(next), { "data-sort": column.title });
  if (isOn) node.dataset.order = sort.descending ? "descending" : "ascending";
  return node;
}

// The server counts anew, and rows of books that were reloaded meanwhile would not add up to the figure shown.
async function served({ query, place, figure, table }, offset, sort) {
  const { block } = await call("POST", "assistant/rows", { query, place, offset, sort });
  if (block.figure?.value !== figure?.value || block.table.total_rows !== table.total_rows) throw new Refused(CHANGED);
  return block.table;
}

function sorted(rows, columns, { column: title, descending }) {
  const at = columns.findIndex((column) => column.title === title);
  const { type, role } = columns[at];
  const rank = ({ cells, place }) => ({ sequence: place, severity: GRAVITY.indexOf(cells[at]) })[role] ?? Number(cells[at]);
  const isText = ["text", "date"].includes(type) && !["sequence", "severity"].includes(role);
  const compare = (a, b) => (isText ? collator.compare(a.cells[at], b.cells[at]) : rank(a) - rank(b));
  const filled = rows.filter(({ cells }) => cells[at]).sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
  return [...filled, ...rows.filter(({ cells }) => !cells[at])];
}
