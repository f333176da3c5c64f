// The page's shell: which conversation is open, and what ties the field, the outbox and the sidebar to it.

import { addressed, addressWith } from "./address.js";
import { Refused, call, reasonOf } from "./api.js";
import { button, element } from "./dom.js";
import { carryDraft, focusField, listenToField, offerDraft, restoreDraft } from "./draft.js";
import { showHome } from "./home.js";
import { Outbox } from "./outbox.js";
import { pinned, showPins } from "./pins.js";
import { followInPlace, listConversations, markOpen } from "./sidebar.js";
import { downloadIfAsked } from "./takeaway.js";
import { answer, turnOf } from "./turn.js";
import { reconcileInto } from "./upload.js";

const [home, earlier, turns, decomposition] = ["home", "earlier", "turns", "decomposition"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const sidebarHooks = { go, deleted };
let opened = 0;

const outbox = new Outbox({
  answered(turn, response) {
    reveal(answer(turn, response, ask));
    downloadIfAsked(response, turn);
    listConversations(sidebarHooks);
  },
  stopped(turn, refusedText) {
    if (turn.isConnected) offerDraft(refusedText);
    reveal(turn);
  },
  left: focusField,
});

function ask(question) {
  if (!addressed("session_id")) {
    carryDraft(() => history.pushState(null, "", addressWith({ session_id: newId() })));
    clear();
  }
  const mode = decomposition.checked ? "decomposition" : "assistant";
  const turn = outbox.add({ ...question, ...pinned(), mode, session_id: addressed("session_id"), message_id: newId() });
  turns.append(turn);
  reveal(turn);
  focusField();
}

function go(sessionId) {
  if (sessionId !== addressed("session_id")) history.pushState(null, "", addressWith({ session_id: sessionId }));
  open();
}

function deleted(sessionId) {
  outbox.forget(sessionId);
  if (sessionId !== addressed("session_id")) return;
  history.replaceState(null, "", addressWith({ session_id: null }));
  open();
}

function clear() {
  opened += 1;
  home.hidden = Boolean(addressed("session_id"));
  earlier.replaceChildren();
  turns.replaceChildren();
  main.scrollTop = 0;
  markOpen();
}

async function open() {
  clear();
  restoreDraft();
  showPins((field) => field === "business_context" && !home.hidden && showHome(ask));
  focusField();
  if (!home.hidden) return showHome(ask);
  turns.append(...outbox.turnsOf(addressed("session_id")));
  if (await showEarlier()) reveal(turns.lastElementChild);
}

// Puts a page of past turns above those that are shown, and tells whether it did.
async function showEarlier(before) {
  const asked = opened;
  const path = `conversations/${encodeURIComponent(addressed("session_id"))}${before ? `?before=${before}` : ""}`;
  const { past, error } = await call("GET", path).then((past) => ({ past }), (error) => ({ error }));
  if (asked !== opened) return false;
  if (error instanceof Refused) {
    // A conversation whose first message is still on its way is not stored yet.
    if (!turns.firstChild) earlier.replaceChildren(element("p", {}, error.message));
  } else if (error) {
    earlier.replaceChildren(element("p", {}, reasonOf(error)), button("Загрузить разговор", () => showEarlier(before)));
  } else {
    const shown = new Set([...turns.children].map((turn) => turn.dataset.message));
    const fresh = past.turns.filter(({ response }) => !shown.has(response.message_id));
    turns.prepend(...fresh.map(pastTurn));
    earlier.replaceChildren(past.before ? button("Показать более ранние сообщения", () => pageBack(past.before)) : "");
  }
  return !error;
}

function pastTurn({ request, response, feedback }) {
  return answer(turnOf({ ...request, message_id: response.message_id }), response, ask, feedback);
}

// What was being read stays where it was on the screen.
async function pageBack(before) {
  const first = turns.firstElementChild;
  const top = first.getBoundingClientRect().top;
  if (!(await showEarlier(before))) return;
  main.scrollTop += first.getBoundingClientRect().top - top;
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
}

// The question goes to the top, so that a long answer is read from its figure and not from its last row.
function reveal(turn) {
  turn?.scrollIntoView({ block: "start" });
}

// crypto.randomUUID exists only under HTTPS and on loopback.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

reconcileInto({
  address: () => ({ session_id: addressed("session_id") || newId(), business_context: pinned().business_context ?? "" }),
  answered(message, response) {
    if (response.session_id !== addressed("session_id")) go(response.session_id);
    else reveal(turns.appendChild(pastTurn({ request: { message }, response })));
    listConversations(sidebarHooks);
  },
});
listenToField((message) => ask({ message }));
for (const starter of document.querySelectorAll("#starters button")) {
  starter.addEventListener("click", () => ask({ message: starter.textContent }));
}
for (const link of document.querySelectorAll("a.new")) followInPlace(link, go);
document.getElementById("skip").addEventListener("click", () => document.getElementById("message").focus());
addEventListener("popstate", open);
open();
listConversations(sidebarHooks);
