// One reply: its figures and what they count, its text, its tables, what to ask next, and the drawer.

import { button, element } from "./dom.js";
import { drawerOf } from "./drawer.js";
import { number, unit } from "./formats.js";
import { textOf } from "./prose.js";
import { stepsOf } from "./steps.js";
import { tableOf } from "./table.js";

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
  const heads = blocks.length === 1 ? blocks : blocks.filter((block) => block.figure);
  const scopes = new Set(heads.map((block) => block.scope));
  const [sharedScope] = scopes.size === 1 ? scopes : [];
  const tables = blocks.filter((block) => block.table?.rows.length);
  const buttons = [
    ...response.choices.map(({ label, query }) => button(label, () => ask({ message: label, query }))),
    ...response.examples.map((message) => button(message, () => ask({ message }))),
  ];
  return element(
    "article",
    { class: "reply", "data-type": type },
    mark && element("p", { class: "mark" }, mark),
    heads.length > 0 && headOf(heads, sharedScope),
    textOf(response.assistant_reply, blocks, sharedScope),
    blocks.filter((block) => block.link).map((block) => linkOf(block.link)),
    blocks.filter((block) => block.steps.length > 0).map(stepsOf),
    tables.map((block) => tableOf(block, blocks.length > 1)),
    buttons.length > 0 && element("div", { class: "choices", role: "group", "aria-label": "Что спросить" }, buttons),
    drawerOf(response),
  );
}

function headOf(blocks, sharedScope) {
  const figures = blocks.map(({ title, figure, scope }) =>
    element(
      "div",
      {},
      element("h3", {}, title),
      figure && figureOf(figure),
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

function figureOf(figure) {
  return element("p", { class: "figure" }, number(figure.value), element("span", {}, `\u00a0${unit(figure.unit)}`));
}
