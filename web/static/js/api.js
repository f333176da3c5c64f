// The server's API. EventSource cannot POST, so a message's streamed stages are read here.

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
  return accepted(fetch(`api/${path}`, { method, ...sent }));
}

export async function send(request, onStage) {
  const response = await accepted(
    fetch("api/assistant/message", {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "text/event-stream" },
      body: JSON.stringify(request),
    }),
  );
  for await (const { name, data } of events(response.body)) {
    if (name === "response") return data;
    onStage(data.label);
  }
  throw new Error("the stream ended before the response");
}

export async function accepted(fetching) {
  const response = await fetching;
  if (!response.ok) throw new Refused((await response.json()).error.message, response.status);
  return response;
}

export async function* events(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (pending + chunk.value).split("\n\n");
    pending = whole.pop();
    for (const event of whole) {
      const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)$/s);
      yield { name, data: JSON.parse(data) };
    }
  }
}
