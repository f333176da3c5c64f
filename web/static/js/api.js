// Sending a message and reading its streamed stages. EventSource cannot POST, so the stream is read here.

// The server refused the request and said why; sending it again would not help.
export class Refused extends Error {}

export async function send(request, onStage) {
  const response = await fetch("api/assistant/message", {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "text/event-stream" },
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Refused((await response.json()).error.message);
  for await (const { name, data } of events(response.body)) {
    if (name === "response") return data;
    onStage(data.label);
  }
  throw new Error("the stream ended before the response");
}

async function* events(body) {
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
