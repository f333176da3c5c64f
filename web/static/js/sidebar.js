// Past conversations: beside the chat on a wide screen, and behind a button on a narrow one.

import { addressed, addressWith } from "./address.js";
import { call, reasonOf } from "./api.js";
import { choose } from "./dialog.js";
import { button, element } from "./dom.js";

const sidebar = document.getElementById("sidebar");
const place = document.getElementById("conversations");
const DAY_MS = 86_400_000;
let pages = 1;
let latest = 0;

// `go` opens a conversation, or with null the first screen; `deleted` is told of one that is gone.
export async function listConversations(hooks) {
  const asked = ++latest;
  let content;
  try {
    content = listOf(await fetched(), hooks);
  } catch (error) {
    content = [element("p", {}, reasonOf(error)), button("Обновить список", () => listConversations(hooks))];
  }
  if (asked !== latest) return;
  const focused = [...place.querySelectorAll("a, button")].indexOf(document.activeElement);
  place.replaceChildren(...content);
  markOpen();
  const stops = place.querySelectorAll("a, button");
  if (focused >= 0) (stops[focused] ?? stops[stops.length - 1] ?? sidebar.querySelector("a")).focus();
}

export function markOpen() {
  for (const link of place.querySelectorAll("a")) {
    link.ariaCurrent = link.dataset.session === addressed("session_id") ? "page" : null;
  }
}

// A click with a modifier is left to the browser, which opens a new tab.
export function followInPlace(link, go) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    sidebar.togglePopover(false);
    go(link.dataset.session ?? null);
  });
  return link;
}

async function fetched() {
  const listing = { conversations: [], has_more: true };
  for (let page = 0; page < pages && listing.has_more; page++) {
    const next = await call("GET", `conversations?offset=${listing.conversations.length}`);
    listing.conversations.push(...next.conversations);
    listing.has_more = next.has_more;
  }
  return listing;
}

function listOf({ conversations, has_more: hasMore }, hooks) {
  if (conversations.length === 0) return [element("p", {}, "Здесь будут ваши разговоры.")];
  const days = [...new Set(conversations.map(dayOf))].flatMap((day) => [
    element("h2", {}, day),
    element("ul", {}, conversations.filter((each) => dayOf(each) === day).map((each) => entryOf(each, hooks))),
  ]);
  const more = () => {
    pages += 1;
    listConversations(hooks);
  };
  return hasMore ? [...days, button("Более ранние", more)] : days;
}

function entryOf({ session_id: sessionId, title }, hooks) {
  const link = element("a", { href: addressWith({ session_id: sessionId }), "data-session": sessionId, title }, title);
  const remove = button("×", async () => {
    if (!(await confirmed(title))) return;
    try {
      await call("DELETE", `conversations/${encodeURIComponent(sessionId)}`);
      hooks.deleted(sessionId);
    } catch (error) {
      await choose("Разговор не удалён", () => [element("p", {}, reasonOf(error))]);
    }
    listConversations(hooks);
  });
  remove.ariaLabel = `Удалить разговор: ${title}`;
  return element("li", {}, followInPlace(link, hooks.go), remove);
}

function confirmed(title) {
  return choose("Удалить разговор?", (close) => [
    element("p", {}, `«${title}» исчезнет из списка, и открыть его будет нельзя. В служебном журнале Saldo записи останутся.`),
    button("Удалить", () => close("delete"), { class: "danger" }),
  ]);
}

function dayOf({ updated_at: updatedAt }) {
  const midnight = (moment) => new Date(moment).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(Date.now()) - midnight(updatedAt)) / DAY_MS);
  return ["Сегодня", "Вчера"][daysAgo] ?? new Date(updatedAt).toLocaleDateString("ru");
}
