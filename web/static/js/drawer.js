// «Технические детали»: the turn stage by stage. Fields keep their API names, so they can be looked up in the docs.

import { button, element } from "./dom.js";
import { number } from "./formats.js";

const STAGES = {
  understanding: ["Разбор вопроса", understood],
  retrieving: ["Поиск данных", retrieved],
  composing: ["Ответ", composed],
};

export function drawerOf(response) {
  const drawer = element("details", { class: "drawer" }, element("summary", {}, "Технические детали"));
  drawer.addEventListener("toggle", () => {
    if (drawer.children.length === 1) drawer.append(stagesOf(response), rawOf(response));
    drawer.firstChild.scrollIntoView({ block: "nearest" });
  });
  return drawer;
}

function stagesOf(response) {
  const { timings } = response.debug;
  const stages = Object.entries(STAGES).map(([stage, [name, content]]) => {
    const ran = stage in timings;
    const heading = element("h3", {}, name, element("span", {}, ran ? milliseconds(timings[stage]) : "не выполнялся"));
    const share = ran && element("meter", { max: timings.total || 1, value: timings[stage], "aria-label": `${name}: доля времени` });
    return element("li", {}, element("div", { class: "timed" }, heading, share), content(response));
  });
  return element("ol", { class: "stages" }, stages);
}

function understood({ debug }) {
  const whole = {
    corrections: debug.corrections.map((pair) => pair.join(" → ")).join("\n"),
    set_aside: debug.set_aside.join("\n"),
    words_revision: debug.words_revision,
    model_calls: debug.model_calls.map(modelCall).join("\n"),
  };
  const fragments = debug.fragments.flatMap((fragment) => [
    element("h4", {}, `Фрагмент ${fragment.fragment_id}`, fragment.text && `: ${fragment.text}`),
    fragment.bindings.length > 0 && element("ul", { class: "bindings", "aria-label": "Слова и поля" }, fragment.bindings.map(bindingOf)),
    facts({
      execution_readiness: fragment.execution_readiness,
      ...filled({
        reason: fragment.doubt && [fragment.doubt.reason, ...fragment.doubt.words].join(" · "),
        inherited: fragment.inherited.join(", "),
        assumptions: fragment.assumptions.join(", "),
      }),
    }),
  ]);
  return [...fragments, Object.values(whole).some(Boolean) && facts(filled(whole))];
}

function bindingOf({ words, field }) {
  return element("li", {}, element("span", {}, words), " ", element("code", {}, field));
}

function modelCall({ fragment_id: fragmentId, outcome, sent, faults }) {
  return [`${fragmentId}: ${outcome}`, sent && `«${sent}»`, ...faults].filter(Boolean).join(", ");
}

function retrieved({ debug }) {
  return debug.fragments.flatMap((fragment) => {
    const ran = debug.retrieval_status.find((each) => each.fragment_id === fragment.fragment_id);
    return [
      element("h4", {}, `Запрос ${fragment.fragment_id}`, ran && element("span", {}, milliseconds(fragment.timings.retrieving))),
      facts({
        route: fragment.route,
        route_status: fragment.route_status,
        no_route_reason: fragment.no_route_reason,
        retrieval_status: ran && [ran.status, ran.result_type, ...ran.errors].join(" · "),
        ...filled({ items: ran && String(ran.items), notices: ran?.notices.join(", "), query: fragment.query && linesOf(fragment.query) }),
      }),
    ];
  });
}

function linesOf(query) {
  const withoutBlanks = (_name, value) => (value === null || value.length === 0 ? undefined : value);
  const parts = Object.entries(JSON.parse(JSON.stringify(query, withoutBlanks)));
  return parts.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join("\n");
}

function composed({ debug, reply_type: replyType, session_id: sessionId }) {
  return facts({
    reply_type: replyType,
    fallback_type: debug.fallback_type,
    mode: debug.mode,
    trace_id: debug.trace_id,
    session_id: sessionId,
    timings: `всего ${milliseconds(debug.timings.total)}`,
  });
}

function rawOf(response) {
  const text = element("textarea", { readonly: "", rows: 8, "aria-label": "Ответ в JSON" }, JSON.stringify(response, null, 2));
  const note = element("span", { "aria-live": "polite" });
  const copy = button("Скопировать JSON", async () => {
    try {
      await navigator.clipboard.writeText(text.value);
      note.textContent = "Скопировано";
    } catch {
      text.select(); // there is no clipboard without HTTPS
      note.textContent = "Текст выделен, нажмите Ctrl+C";
    }
  });
  return element("div", { class: "raw" }, text, copy, note);
}

function filled(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value));
}

function facts(values) {
  const pairs = Object.entries(values).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value || "—")]);
  return element("dl", {}, ...pairs);
}

function milliseconds(spent) {
  return `${number(spent)}\u00a0мс`;
}
