// The conversation: the form, the queue of messages, and each turn's place on the page.

import { Refused, send } from "./api.js";
import { button, element } from "./dom.js";
import { replyOf } from "./reply.js";

const form = document.getElementById("ask");
const input = document.getElementById("message");
const decomposition = document.getElementById("decomposition");
const turns = document.getElementById("turns");
const sessionId = crypto.randomUUID();

// A follow-up means nothing until the message before it is answered, so messages go one at a time.
let queue = Promise.resolve();

function ask(question) {
  const mode = decomposition.checked ? "decomposition" : "assistant";
  const place = element("div");
  const turn = element("section", { class: "turn" }, element("p", { class: "question" }, question.message), place);
  turns.append(turn);
  enqueue({ ...question, mode, session_id: sessionId, message_id: crypto.randomUUID() }, place);
  reveal(turn);
  // On a phone, focus would raise the keyboard over the answer.
  if (matchMedia("(pointer: fine)").matches) input.focus();
}

function enqueue(request, place) {
  const stage = element("p", { class: "stage", role: "status" });
  place.replaceChildren(stage);
  queue = queue.then(async () => {
    try {
      place.replaceChildren(replyOf(await send(request, (label) => (stage.textContent = label)), ask));
    } catch (error) {
      place.replaceChildren(failureOf(error, () => enqueue(request, place)));
    }
    reveal(place.parentElement);
  });
}

function failureOf(error, retry) {
  const refused = error instanceof Refused;
  return element(
    "article",
    { class: "reply", "data-type": "undelivered" },
    element("p", { class: "mark" }, refused ? "Сообщение не принято" : "Нет связи"),
    element("p", {}, refused ? error.message : "Saldo не отвечает. Проверьте, что он запущен, и повторите."),
    !refused && element("div", { class: "choices" }, button("Повторить", retry)),
  );
}

// The question goes to the top, so that a long answer is read from its figure and not from its last row.
function reveal(turn) {
  turn.scrollIntoView({ block: "start" });
}

function fitInput() {
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const message = input.value.trim();
  if (!message) return;
  input.value = "";
  fitInput();
  ask({ message });
});
input.addEventListener("input", fitInput);
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit();
  }
});
for (const starter of document.querySelectorAll("#starters button")) {
  starter.addEventListener("click", () => ask({ message: starter.textContent }));
}
