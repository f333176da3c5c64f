// One turn on the page: the question, and the place for its answer.

import { element } from "./dom.js";
import { ratingOf } from "./rating.js";
import { replyOf } from "./reply.js";

export function turnOf({ message, message_id: messageId }) {
  const question = element("h2", { class: "question" }, message?.trim() || "Готовый запрос");
  return element("div", { class: "turn", "data-message": messageId ?? "" }, question, element("div"));
}

export function answer(turn, response, ask, feedback) {
  turn.lastElementChild.replaceChildren(replyOf(response, ask), ratingOf(response.debug.trace_id, feedback));
  return turn;
}
