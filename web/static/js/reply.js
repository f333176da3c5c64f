// One reply: its figures and what they count, its text, its tables, what to ask next, and the drawer.

import { chartOf } from "./chart.js";
import { button, element, opener } from "./dom.js";
import { drawerOf } from "./drawer.js";
import { findingsOf, holdsFindings } from "./findings.js";
import { number, unit } from "./formats.js";
import { stepsOf } from "./steps.js";
import { tableOf } from "./table.js";
import { takeawayOf } from "./takeaway.js";

// `empty` has no mark: only its text can tell «nothing found» from «no data».
const MARKS = {
  partial: "Ответ неполный",
  clarification: "Нужно уточнение",
  out_of_scope: "На это ответить не могу",
  error: "Сбой",
};

// `ask` takes what to send: a message, or a ready query with its label as the message.
export function replyOf(response, ask) {
  const { blocks, reply_type: type } = response;
  const mark = response.debug.mode === "decomposition" && type !== "error" ? "Разбор вопроса" : MARKS[type];
  const prose = response.prose ?? { lead: response.assistant_reply };
  const open = ({ label, query }) => ask({ message: label, query });
  const figures = blocks.filter((block) => block.figure);
  const isOneQuestion = response.debug.fragments.length === 1;
  const heads = figures.length === 0 && isOneQuestion ? blocks.slice(0, 1) : figures;
  const scopes = new Set(heads.map((block) => block.scope));
  const [sharedScope] = scopes.size === 1 ? scopes : [];
  const tables = blocks.filter((block) => block.table?.rows.length);
  const buttons = [
    // The next page is the table's own business.
    ...response.choices.filter(({ query }) => !(query.offset && tables.length)).map((each) => button(each.label, () => open(each))),
    ...response.examples.map((message) => button(message, () => ask({ message }))),
  ];
  return element(
    "article",
    { class: "reply", "data-type": type },
    mark && element("p", { class: "mark" }, mark),
    heads.length > 0 && headOf(heads, sharedScope, open),
    textOf(prose.lead),
    textOf(prose.notes, "prose aside"),
    textOf(prose.above),
    blocks.filter((block) => block.link).map((block) => linkOf(block.link)),
    blocks.filter((block) => block.steps.length > 0).map(stepsOf),
    tables.map((block) => rowsOf(block, !isOneQuestion || block !== heads[0], open)),
    textOf(prose.below, "prose aside"),
    buttons.length > 0 && element("div", { class: "choices", role: "group", "aria-label": "Что спросить" }, buttons),
    ["factual", "partial", "empty"].includes(type) && takeawayOf(response),
    drawerOf(response),
  );
}

function textOf(text, kind = "prose") {
  const paragraphOf = (paragraph) => element("div", {}, paragraph.split("\n").map((line) => element("p", {}, line)));
  return text && element("div", { class: kind }, text.split("\n\n").map(paragraphOf));
}

function rowsOf(block, withTitle, open) {
  const rows = (holdsFindings(block) ? findingsOf : tableOf)(block, open);
  const { chart, table, title } = block;
  // Bars with their names and sums are the table already.
  const isDrawn = chart?.kind === "top" && table.columns.length === 2 && chart.bars.length === table.selected_rows;
  const shown = isDrawn ? element("details", { class: "folded" }, element("summary", {}, "Таблицей"), rows) : rows;
  return element("section", { class: "table" }, withTitle && element("h3", {}, title), chart && chartOf(block, open), shown);
}

function headOf(blocks, sharedScope, open) {
  const figures = blocks.map(({ title, figure, scope, opens }) =>
    element(
      "div",
      {},
      element("h3", {}, title),
      figure && figureOf(figure, opens, open),
      !sharedScope && scope && element("p", { class: "scope" }, scope),
    ),
  );
  const scope = sharedScope && element("p", { class: "scope" }, sharedScope);
  return element("header", {}, element("div", { class: "figures" }, figures), scope);
}

// The path serves those who work in 1C's desktop client: it is pasted into «Перейти по ссылке».
function linkOf({ label, path, url }) {
  const opens = /^https?:\/\//.test(url ?? "");
  const anchor = opens ? element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label) : label;
  return element("p", { class: "scope link" }, anchor, ": ", element("code", {}, path));
}

function figureOf(figure, drill, open) {
  const shown = [number(figure.value), element("span", {}, `\u00a0${unit(figure.unit)}`)];
  return element("p", { class: "figure" }, drill ? opener(shown, drill, open) : shown);
}
