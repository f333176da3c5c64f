// A deal as a timeline: each step with its state and the documents that confirm it.

import { element } from "./dom.js";

export function stepsOf({ title, steps }) {
  return element("ol", { class: "steps", "aria-label": `Шаги сделки: ${title}` }, steps.map(stepOf));
}

function stepOf({ name, state, note, documents }) {
  const heading = element("p", {}, element("b", {}, name), " ", element("span", {}, note));
  return element("li", { "data-state": state }, heading, documents.map((each) => element("p", { class: "proof" }, each)));
}
