// The field for a question. What is typed there is kept for each conversation until the tab is closed.

import { addressed } from "./address.js";

const form = document.getElementById("ask");
const input = document.getElementById("message");
const key = () => `draft ${addressed("session_id") ?? ""}`;

export function listenToField(onMessage) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const message = input.value.trim();
    if (!message) return;
    input.value = "";
    keep();
    onMessage(message);
  });
  input.addEventListener("input", keep);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.defaultPrevented) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}

export function restoreDraft() {
  input.value = sessionStorage.getItem(key()) ?? "";
  fit();
}

export function offerDraft(text) {
  input.value ||= text;
  keep();
}

// A button starts a conversation while something is typed: the text goes along into it.
export function carryDraft(move) {
  sessionStorage.removeItem(key());
  move();
  keep();
}

// On a phone, focus would raise the keyboard over the answer.
export function focusField() {
  if (matchMedia("(pointer: fine)").matches) input.focus();
}

function keep() {
  if (input.value) sessionStorage.setItem(key(), input.value);
  else sessionStorage.removeItem(key());
  fit();
}

function fit() {
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
}
