// «Верно» or «неверно» under a reply. The word is saved at once; the reason may follow.

import { call, reasonOf } from "./api.js";
import { button, element } from "./dom.js";

const MOST_CHARS = 2000;

export function ratingOf(traceId, given) {
  const note = element("span", { class: "note", "aria-live": "polite" });
  const reason = element("input", { "aria-label": "Что не так в ответе", placeholder: "Что не так?", maxlength: MOST_CHARS });
  const form = element("form", { hidden: "" }, reason, element("button", { type: "submit" }, "Сохранить"));
  const buttons = { right: button("Верно", () => rate("right")), wrong: button("Неверно", () => rate("wrong")) };

  function show(feedback) {
    for (const [rating, each] of Object.entries(buttons)) each.setAttribute("aria-pressed", rating === feedback?.rating);
    note.textContent = feedback ? (feedback.reason ? `Записано: ${feedback.reason}` : "Записано") : "";
  }

  async function rate(rating) {
    form.hidden = rating === "right";
    if (!form.hidden) reason.focus();
    await save(rating);
  }

  // One after another, since the last word saved is the one that counts.
  let saving = Promise.resolve();
  function save(rating) {
    const feedback = { trace_id: traceId, rating, reason: (rating === "wrong" && reason.value.trim()) || null };
    saving = saving.then(async () => {
      try {
        await call("POST", "assistant/feedback", feedback);
        show(feedback);
        return true;
      } catch (error) {
        note.textContent = `Не записано. ${reasonOf(error)}`;
        return false;
      }
    });
    return saving;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await save("wrong"))) return;
    buttons.wrong.focus();
    form.hidden = true;
  });
  show(given);
  reason.value = given?.reason ?? "";
  return element("div", { class: "rating", role: "group", "aria-label": "Оценка ответа" }, buttons.right, buttons.wrong, note, form);
}
