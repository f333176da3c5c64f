// Names and questions under the fingers: the message field as a combobox. Enter sends unless an option was moved to.

import { call } from "./api.js";
import { element } from "./dom.js";

const PAUSE_MS = 150;
const LONGEST_TEXT = 200;
const input = document.getElementById("message");
const list = element("ul", { id: "suggestions", role: "listbox", "aria-label": "Подсказки", hidden: "" });
let [options, active, timer] = [[], -1];

function offer(found) {
  options = found;
  list.replaceChildren(...found.map(optionOf));
  list.hidden = found.length === 0;
  input.ariaExpanded = found.length > 0;
  moveTo(-1);
}

function optionOf({ label, kind }, place) {
  const node = element("li", { id: `suggestion-${place}`, role: "option" }, label, kind && element("span", {}, kind));
  node.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  node.addEventListener("click", () => take(place));
  return node;
}

function moveTo(place) {
  active = place;
  [...list.children].forEach((node, at) => (node.ariaSelected = at === place));
  if (place < 0) return input.removeAttribute("aria-activedescendant");
  input.setAttribute("aria-activedescendant", list.children[place].id);
  list.children[place].scrollIntoView({ block: "nearest" });
}

function take(place) {
  input.value = options[place].text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  close();
}

function close() {
  clearTimeout(timer);
  offer([]);
}

async function look() {
  const text = input.value;
  // Suggestions are a convenience, so a failure only leaves them out.
  const { suggestions = [] } = await call("POST", "assistant/suggestions", { text }).catch(() => ({}));
  if (text === input.value && document.activeElement === input) offer(suggestions);
}

function onKey(event) {
  if (event.target !== input || list.hidden || event.isComposing) return;
  if (event.key === "ArrowDown") moveTo((active + 1) % options.length);
  else if (event.key === "ArrowUp") moveTo((active < 1 ? options.length : active) - 1);
  else if (event.key === "Enter" && active >= 0) take(active);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

input.parentElement.append(list);
Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
input.setAttribute("aria-controls", list.id);
input.addEventListener("input", () => {
  clearTimeout(timer);
  moveTo(-1);
  if (input.value.trim() && input.value.length <= LONGEST_TEXT) timer = setTimeout(look, PAUSE_MS);
  else close();
});
input.addEventListener("blur", close);
input.form.addEventListener("keydown", onKey, { capture: true });
input.form.addEventListener("submit", close);
