// The organisation and the period that fill what a question leaves out, as chips over the field.

import { addressed, addressWith } from "./address.js";
import { choose } from "./dialog.js";
import { button, element, formOf } from "./dom.js";

const MOST_CHARS = 500;
const place = document.getElementById("pins");
const PINS = {
  business_context: { name: "Организация", title: "О какой организации спрашивать", options: JSON.parse(place.dataset.organizations) },
  period_hint: { name: "Период", title: "За какой период спрашивать", options: JSON.parse(place.dataset.periods), typed: true },
};

export function pinned() {
  return Object.fromEntries(Object.keys(PINS).map((field) => [field, addressed(field)]));
}

export function showPins(onChange) {
  const pin = (field, value) => {
    history.replaceState(null, "", addressWith({ [field]: value }));
    showPins(onChange);
    (place.querySelector(`[data-field=${field}]`) ?? place.querySelector("button")).focus();
    onChange(field);
  };
  const offered = Object.keys(PINS).filter((field) => addressed(field) || PINS[field].options.length > 1);
  place.replaceChildren(...offered.map((field) => chipOf(field, (value) => pin(field, value))));
}

function chipOf(field, pin) {
  const value = addressed(field);
  const pick = async () => {
    const chosen = await picked(PINS[field]);
    if (chosen) pin(chosen);
  };
  const chip = value ? button(element("span", {}, shown(value)), () => pin(null)) : button(PINS[field].name, pick);
  chip.className = value ? "chip pinned" : "chip";
  chip.dataset.field = field;
  chip.ariaLabel = chip.title = value ? `Открепить: ${shown(value)}` : `Закрепить: ${PINS[field].name.toLowerCase()}`;
  return chip;
}

function picked({ title, options, typed }) {
  return choose(title, (close) => [
    element("p", {}, "Saldo подставит это, если в вопросе не сказано иное."),
    element("div", { class: "options" }, options.map((each) => button(each, () => close(each)))),
    ...(typed ? [typedPeriod(close)] : []),
  ]);
}

function typedPeriod(close) {
  const input = element("input", { "aria-label": "Другой период", placeholder: "Другой период", maxlength: MOST_CHARS, required: "" });
  return formOf(() => close(input.value.trim()), input, element("button", { type: "submit" }, "Закрепить"));
}

// Another program writes a month as 2026-11.
function shown(value) {
  const [, year, month] = value.match(/^(\d{4})-(0[1-9]|1[0-2])$/) ?? [];
  return year ? `${new Date(year, month - 1).toLocaleString("ru", { month: "long" })} ${year}` : value;
}
