// «Технические детали»: the debug payload under its API names, so that it can be looked up in the docs.

import { element } from "./dom.js";
import { number } from "./formats.js";

const STAGES = { understanding: "разбор", retrieving: "поиск", composing: "ответ", total: "всего" };

export function drawerOf({ debug, reply_type: replyType, session_id: sessionId }) {
  const turn = facts({
    trace_id: debug.trace_id,
    session_id: sessionId,
    mode: debug.mode,
    reply_type: replyType,
    fallback_type: debug.fallback_type,
    words_revision: debug.words_revision,
    model_calls: debug.model_calls.map(modelCall).join("; "),
    timings: timings(debug.timings),
  });
  const fragments = debug.fragments.map((fragment) =>
    fragmentOf(fragment, debug.retrieval_status.find((each) => each.fragment_id === fragment.fragment_id)),
  );
  const drawer = element("details", { class: "drawer" }, element("summary", {}, "Технические детали"), turn, fragments);
  drawer.addEventListener("toggle", () => drawer.scrollIntoView({ block: "nearest" }));
  return drawer;
}

function modelCall({ fragment_id: fragmentId, outcome, sent, faults }) {
  return [`${fragmentId}: ${outcome}`, sent && `«${sent}»`, ...faults].filter(Boolean).join(", ");
}

function fragmentOf(fragment, retrieval) {
  return element(
    "section",
    {},
    element("h3", {}, `Фрагмент ${fragment.fragment_id}`, fragment.text && `: ${fragment.text}`),
    facts({
      execution_readiness: fragment.execution_readiness,
      reason: fragment.doubt?.reason,
      route: fragment.route,
      route_status: fragment.route_status,
      no_route_reason: fragment.no_route_reason,
      retrieval_status: retrieval && [retrieval.status, retrieval.result_type, ...retrieval.errors].join(" · "),
      timings: timings(fragment.timings),
      bindings: fragment.bindings.map(({ words, field }) => `${words} → ${field}`).join("\n"),
      query: fragment.query && JSON.stringify(fragment.query, withoutBlanks),
    }),
  );
}

function facts(values) {
  const pairs = Object.entries(values).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value || "—")]);
  return element("dl", {}, ...pairs);
}

function timings(stages) {
  return Object.entries(stages)
    .map(([stage, spent]) => `${STAGES[stage]} ${number(String(spent))}\u00a0мс`)
    .join(" · ");
}

function withoutBlanks(_name, value) {
  return value === null || value.length === 0 ? undefined : value;
}
