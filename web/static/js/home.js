// The first screen: the main figures, then the findings that wait. The slow review never holds up the figures.

import { addressed } from "./address.js";
import { call, reasonOf } from "./api.js";
import { button, element } from "./dom.js";
import { number, unit } from "./formats.js";

const FIRST_CARDS = 3;
const MORE_CARDS = 10;
const [tiles, freshness, heading, summary, findings] = ["tiles", "freshness", "waiting", "summary", "findings"].map((id) =>
  document.getElementById(id),
);
let latest = 0;
let cardsShown = FIRST_CARDS;

export async function showHome(ask) {
  const asked = ++latest;
  const choose = ({ label, query }) => ask({ message: label, query });
  tiles.replaceChildren(...[1, 2, 3, 4].map(() => element("div", { class: "tile blank" })));
  summary.textContent = "Проверяю учёт…";
  findings.replaceChildren();
  cardsShown = FIRST_CARDS;
  try {
    const home = await call("GET", narrowed("home"));
    if (asked !== latest) return;
    tiles.replaceChildren(...home.tiles.map((tile) => tileOf(tile, choose)));
    freshness.textContent = home.freshness;
    freshness.classList.toggle("stale", home.is_stale);
  } catch (error) {
    if (asked !== latest) return;
    tiles.replaceChildren(element("p", {}, reasonOf(error)));
  }
  await showFindings(choose, () => showHome(ask));
}

function narrowed(path) {
  return `${path}?${new URLSearchParams({ business_context: addressed("business_context") ?? "" })}`;
}

function tileOf({ title, figure, when, remark, opens }, choose) {
  const tile = button(element("span", { class: "name" }, title), () => choose(opens), { class: "tile" });
  tile.style.setProperty("--length", Math.max(14, number(figure?.value ?? "").length + 1)); // billions fit too
  tile.append(
    figure ? sumOf(figure.value, figure.unit) : element("b", {}, "—"),
    element("span", {}, when),
    remark && element("span", { class: "stale" }, remark),
  );
  return tile;
}

function sumOf(value, code = "RUB") {
  const [whole, kopecks] = number(value).split(",");
  return element("b", {}, whole, element("small", {}, `,${kopecks}\u00a0${unit(code)}`));
}

// `undo` is the key of the finding that has just been dismissed.
async function showFindings(choose, retry, undo) {
  const asked = latest;
  const change = async (method, key) => {
    try {
      await call(method, `dismissals/${key}`);
    } catch (error) {
      summary.textContent = reasonOf(error);
      return heading.focus();
    }
    await showFindings(choose, retry, method === "PUT" && key);
    (findings.querySelector(".undo button") ?? heading).focus();
  };
  try {
    const waiting = await call("GET", narrowed("findings"));
    if (asked !== latest) return;
    summary.textContent = waiting.summary;
    const undone = waiting.dismissed.find(({ key }) => key === undo);
    const parts = [undone && undoOf(undone, change), ...cardsOf(waiting, choose, change), dismissedOf(waiting, change)];
    findings.replaceChildren(...parts.filter(Boolean));
  } catch (error) {
    if (asked !== latest) return;
    summary.textContent = reasonOf(error);
    findings.replaceChildren(element("p", {}, button("Обновить", retry)));
  }
}

function cardsOf({ cards, whole }, choose, change) {
  if (cards.length === 0) return [];
  const items = cards.map((card) =>
    cardOf(card, button("Обсудить", () => choose(card.discuss)), button("Это не ошибка", () => change("PUT", card.key))),
  );
  const list = element("ul", { class: "waits" }, items.slice(0, cardsShown));
  const more = button("Показать ещё замечания", () => {
    const next = items.slice(cardsShown, (cardsShown += MORE_CARDS));
    list.append(...next);
    next[0].querySelector("button").focus();
    more.hidden = cardsShown >= items.length;
  });
  more.hidden = cardsShown >= items.length;
  return [list, element("p", { class: "links" }, more, button("Разобрать все в разговоре", () => choose(whole)))];
}

function cardOf({ severity, severity_text: gravity, title, subject, organization, amount, why }, ...buttons) {
  return element(
    "li",
    { class: "wait", "data-severity": severity },
    element("h3", {}, title),
    amount && sumOf(amount),
    element("p", { class: "subject" }, subject),
    element("p", { class: "why" }, why),
    element("p", { class: "tags" }, element("span", {}, gravity), organization && ` · ${organization}`),
    element("div", { class: "actions", role: "group", "aria-label": `${title}: ${subject}` }, buttons),
  );
}

function undoOf({ key, title }, change) {
  const text = element("span", {}, `Замечание «${title}» скрыто, пока не изменится его сумма.`);
  return element("p", { class: "undo" }, text, button("Отменить", () => change("DELETE", key)));
}

function dismissedOf({ dismissed, has_lapsed: hasLapsed }, change) {
  if (dismissed.length === 0 && !hasLapsed) return null;
  const cards = dismissed.map((card) => cardOf(card, button("Вернуть", () => change("DELETE", card.key))));
  const lapsed = "Часть скрытых замечаний уже исправлена или изменила сумму. В проверках за прошлые даты они ещё скрыты.";
  return element(
    "details",
    {},
    element("summary", {}, cards.length > 0 ? `Скрытые замечания: ${cards.length}` : "Скрытые раньше"),
    cards.length > 0 && element("ul", { class: "waits" }, cards),
    hasLapsed && element("p", { class: "undo" }, element("span", {}, lapsed), button("Вернуть и их", () => change("DELETE", "lapsed"))),
  );
}
