// A reply's text stands alone, so it repeats the figure, the scope and the first rows. Here they are shown already.

import { element } from "./dom.js";
import { cell, number } from "./formats.js";
import { restatesStep } from "./steps.js";

const SUMS = /−?\d[\d\u00a0]*,\d\d(?=\u00a0₽)/g;

export function textOf(text, blocks, shownScope) {
  const only = blocks.length === 1 ? blocks[0] : {};
  const repeats = (line) =>
    line === `${shownScope}.` || restatesFigure(line, only) || restatesRows(line, only) || restatesStep(line, blocks);
  const paragraphs = text
    .split("\n\n")
    .map((paragraph) => paragraph.split("\n").filter((line) => !repeats(line)))
    .filter((lines) => lines.length > 0)
    .map((lines) => element("div", {}, lines.map((line) => element("p", {}, line))));
  return paragraphs.length > 0 && element("div", { class: "prose" }, paragraphs);
}

// One word of its own, such as «предварительно», keeps the line.
function restatesFigure(line, { title, scope, figure }) {
  if (!figure || !line.includes(number(figure.value))) return false;
  const shown = new Set(words(`${title} ${scope} ${number(figure.value)} ${figure.unit}`));
  return words(line).every((word) => shown.has(word));
}

// «По покупателям: …», if the table has every sum of it.
function restatesRows(line, { table }) {
  if (!table || !/^По [а-яё ]+: /.test(line)) return false;
  const cells = new Set(table.rows.flatMap((row) => row.map((value, place) => cell(value, table.columns[place].type))));
  return line.match(SUMS)?.every((sum) => cells.has(sum)) ?? false;
}

function words(text) {
  return text.toLowerCase().match(/[\p{L}\d]+(?:[.,\u00a0]\d+)*/gu) ?? [];
}
