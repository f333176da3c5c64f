// A block's chart as SVG, drawn to the width it has and coloured by CSS. Floats only place bars: sums are shown as given.

import { element } from "./dom.js";
import { number, unit } from "./formats.js";

const CHAR = 7.4; // about the width of a label's letter
const HEIGHT = 200;
const short = new Intl.NumberFormat("ru", { notation: "compact", maximumSignificantDigits: 3 });

export function chartOf({ title, chart, table }, open) {
  const canvas = element("div");
  const readout = chart.kind === "series" && element("p", { class: "readout", "aria-hidden": true });
  const amount = (value) => (value === null ? "нет данных" : `${number(value)}\u00a0${unit(chart.unit)}`);

  function barOf(bar, ...shapes) {
    const told = `${bar.label}: ${amount(bar.value)}${chart.legend.length ? ` против ${amount(bar.base)}` : ""}`;
    const drill = table.opens[bar.row];
    const node = shape("g", { class: "datum", tabindex: 0, role: drill ? "button" : "img", "aria-label": told }, shape("title", {}, told), ...shapes);
    if (readout) for (const name of ["pointerenter", "focus"]) node.addEventListener(name, () => (readout.textContent = told));
    if (!drill) return node;
    node.addEventListener("click", () => open(drill));
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open(drill);
    });
    return node;
  }

  let drawn = 0;
  new ResizeObserver(([{ contentRect: { width } }]) => {
    if (!width || width === drawn) return;
    drawn = width;
    const { height, shapes } = (chart.kind === "series" ? columns : rows)(chart, width, barOf, amount);
    requestAnimationFrame(() => canvas.replaceChildren(shape("svg", { height, role: "group", "aria-label": `График: ${title}` }, ...shapes)));
  }).observe(canvas);
  const legend = chart.legend.length > 0 && element("p", { class: "legend" }, chart.legend.map((text) => element("span", {}, text)));
  return element("div", { class: "chart", "data-kind": chart.kind }, legend, canvas, readout);
}

function columns({ bars, legend }, width, barOf) {
  const [left, top, bottom] = [58, 8, HEIGHT - 22];
  const ticks = roundTicks(bars.flatMap(({ value, base }) => [Number(value), Number(base)]));
  const y = scale(ticks, bottom, top);
  const step = (width - left) / bars.length;
  const sides = legend.length ? ["base", "value"] : ["value"];
  const thick = Math.min((step * 0.72) / sides.length, 56);
  const every = Math.ceil((Math.max(...bars.map(({ tick }) => tick.length)) * CHAR + 4) / step);
  const grid = ticks.flatMap((tick) => [
    shape("line", { class: tick ? "grid" : "zero", x1: left, x2: width, y1: y(tick), y2: y(tick) }),
    shape("text", { class: "tick", x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, short.format(tick).replace("-", "−")),
  ]);
  const drawn = bars.map((bar, place) => {
    const middle = left + step * (place + 0.5);
    const rects = sides.map((side, at) => {
      const [from, to] = [y(0), y(Number(bar[side]))].sort((a, b) => a - b);
      const x = middle + thick * (at - sides.length / 2);
      return shape("rect", { class: tone(bar, side), x, y: from, width: thick, height: to - from, rx: 2 });
    });
    const tick = place % every === 0 ? shape("text", { class: "tick", x: middle, y: HEIGHT - 5, "text-anchor": "middle" }, bar.tick) : "";
    return barOf(bar, shape("rect", { class: "target", x: middle - step / 2, y: 1, width: step, height: bottom, rx: 4 }), ...rects, tick);
  });
  return { height: HEIGHT, shapes: [...grid, ...drawn] };
}

// On a phone a label stands over its bar, and on a wide screen beside it. A bridge's step begins where the last one ended.
function rows({ kind, bars, legend }, width, barOf, amount) {
  const isWide = width > 620;
  const sums = bars.map(({ value, is_total: isTotal }) => (kind === "bridge" && !isTotal && Number(value) > 0 ? "+" : "") + amount(value));
  const sumWidth = Math.max(...sums.map(({ length }) => length)) * CHAR + 12;
  const labelWidth = isWide ? Math.min(width * 0.36, Math.max(...bars.map(({ label }) => label.length)) * CHAR + 24) : width - sumWidth;
  const [step, below, thick] = isWide ? [30, 7, 16] : [40, 23, 10];
  let level = 0;
  const spans = bars.map((bar) => {
    const from = kind === "bridge" && !bar.is_total ? level : 0;
    return [from, (level = from + Number(bar.value))];
  });
  const ends = [0, ...spans.flat(), ...bars.map(({ base }) => Number(base))];
  const x = isWide ? scale(ends, labelWidth, width - sumWidth) : scale(ends, 2, width - 2);
  const drawn = bars.map((bar, place) => {
    const [top, room] = [place * step + 1, Math.floor(labelWidth / CHAR) - 1];
    const line = top + (isWide ? 20 : 16);
    const rect = (span, side, y, height) => {
      const [from, to] = span.map(x).sort((a, b) => a - b);
      return shape("rect", { class: tone(bar, side), x: from, y, width: Math.max(to - from, 1), height, rx: 2 });
    };
    const own = legend.length ? thick * 0.6 : thick;
    const node = barOf(
      bar,
      shape("rect", { class: "target", x: 1, y: top, width: width - 2, height: step, rx: 4 }),
      shape("text", { x: 2, y: line }, fitted(bar.label, room)),
      rect(spans[place], "value", top + below, own),
      legend.length ? rect([0, Number(bar.base)], "base", top + below + own + 1, thick - own) : "",
      shape("text", { x: width - 2, y: line, "text-anchor": "end" }, sums[place]),
    );
    node.classList.toggle("summed", bar.is_total);
    return node;
  });
  return { height: bars.length * step + 2, shapes: drawn };
}

// In «Расходы по статье «Реклама»» it is the quoted name that tells one bar from another.
function fitted(label, room) {
  const text = label.length > room ? label.replace(/^[^«]+(?=«)/, "") : label;
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}

function tone(bar, side) {
  if (side === "base") return "base";
  return bar.is_total ? "total" : Number(bar.value) < 0 ? "minus" : "plus";
}

function scale(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => from + ((value - least) / (most - least || 1)) * (to - from);
}

function roundTicks(values) {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (most - least || 1) / 4;
  const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, place) => (first + place) * step);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
