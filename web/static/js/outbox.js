// Messages that have no answer yet. They outlive a reload, and keep their message_id, so a repeat never doubles.

import { Refused, reasonOf, send } from "./api.js";
import { button, element } from "./dom.js";
import { turnOf } from "./turn.js";

const PAUSES_MS = [500, 2000];

export class Outbox {
  #entries = [];
  #busy = new Set();
  #stuck = new Set();
  #hooks;

  // `answered` gets the turn's element and the response; `stopped` gets the element of a turn that has none, and the
  // text if it has to be rewritten; `left` is told that the button with the focus has gone.
  constructor(hooks) {
    this.#hooks = hooks;
    for (const request of JSON.parse(sessionStorage.getItem("outbox") ?? "[]")) this.add(request);
    addEventListener("online", () => [...this.#stuck].forEach((sessionId) => this.#resume(sessionId)));
  }

  add(request) {
    const entry = { request, turn: turnOf(request) };
    this.#keep([...this.#entries, entry]);
    show(entry, element("p", { class: "queued" }, "Ждёт очереди", this.#cancelButton(entry)));
    this.#deliver(request.session_id);
    return entry.turn;
  }

  turnsOf(sessionId) {
    return this.#entries.filter(({ request }) => request.session_id === sessionId).map(({ turn }) => turn);
  }

  forget(sessionId) {
    this.#keep(this.#entries.filter(({ request }) => request.session_id !== sessionId));
  }

  // A follow-up means nothing until the message before it is answered, so a conversation's messages go one at a
  // time, and one that cannot be sent holds back the rest.
  async #deliver(sessionId) {
    const entry = this.#entries.find(({ request }) => request.session_id === sessionId);
    if (!entry || this.#busy.has(sessionId) || this.#stuck.has(sessionId)) return;
    this.#busy.add(sessionId);
    const { response, error } = await sent(entry).then((response) => ({ response }), (error) => ({ error }));
    this.#busy.delete(sessionId);
    if (response || error.isFinal) this.#remove(entry);
    else this.#stuck.add(sessionId);
    this.#deliver(sessionId);
    if (response) return this.#hooks.answered(entry.turn, response);
    show(entry, this.#failureOf(entry, error));
    this.#hooks.stopped(entry.turn, error.isFinal && !entry.request.query ? entry.request.message : "");
  }

  #failureOf(entry, error) {
    const retry = () => {
      this.#hooks.left();
      this.#resume(entry.request.session_id);
    };
    return element(
      "article",
      { class: "reply", "data-type": "undelivered" },
      element("p", { class: "mark" }, error instanceof Refused ? "Сообщение не принято" : "Нет связи"),
      element("p", {}, reasonOf(error)),
      !error.isFinal && element("div", { class: "choices" }, button("Повторить", retry), this.#cancelButton(entry)),
    );
  }

  #cancelButton(entry) {
    return button("Отменить", () => {
      const { session_id: sessionId } = entry.request;
      const wasFirst = this.turnsOf(sessionId)[0] === entry.turn;
      this.#remove(entry);
      entry.turn.remove();
      this.#hooks.left();
      if (wasFirst) this.#resume(sessionId);
    });
  }

  #resume(sessionId) {
    this.#stuck.delete(sessionId);
    this.#deliver(sessionId);
  }

  #remove(entry) {
    this.#keep(this.#entries.filter((each) => each !== entry));
  }

  #keep(entries) {
    this.#entries = entries;
    sessionStorage.setItem("outbox", JSON.stringify(entries.map(({ request }) => request)));
  }
}

async function sent(entry) {
  const stage = element("p", { class: "stage", role: "status" }, "Отправляю");
  show(entry, stage);
  const attempt = () => send(entry.request, (label) => (stage.textContent = label));
  for (const pause of PAUSES_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refused) throw error;
      stage.textContent = "Связь прервалась, пробую снова";
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return attempt();
}

function show({ turn }, content) {
  turn.lastElementChild.replaceChildren(content);
}
