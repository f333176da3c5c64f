// The server's API. EventSource cannot POST, so streamed events are read here.

// The server refused the request and said why.
export class Refused extends Error {
  constructor(message, status) {
    super(message);
    // An ended login, a rate limit and a fault may pass; for the rest, sending it again would not help.
    this.isFinal = ![401, 429].includes(status) && status < 500;
  }
}

export function reasonOf(error) {
  return error instanceof Refused ? error.message : "Saldo не отвечает. Проверьте, что он запущен, и повторите.";
}

export async function call(method, path, body) {
  return (await fetched(method, path, body)).json();
}

export function fetched(method, path, body) {
  const sent = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return accepted(path, { method, ...sent });
}

export async function send(request, onStage) {
  const headers = { "Content-Type": "application/json", Accept: "text/event-stream" };
  const response = await accepted("assistant/message", { method: "POST", headers, body: JSON.stringify(request) });
  return streamed(response, "response", ({ label }) => onStage(label));
}

export function sendFile(file, parameters) {
  const query = new URLSearchParams({ name: file.name, ...parameters });
  return accepted(`files?${query}`, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file });
}

// Gives the data of the event named `last`. `onEarlier` gets that of each event before it.
export async function streamed(response, last, onEarlier) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (pending + chunk.value).split("\n\n");
    pending = whole.pop();
    for (const event of whole) {
      const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)$/s);
      if (name === last) return JSON.parse(data);
      onEarlier(JSON.parse(data));
    }
  }
  throw new Error(`the stream ended before the ${last}`);
}

async function accepted(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Refused((await response.json()).error.message, response.status);
  return response;
}
