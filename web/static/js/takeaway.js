// Taking an answer away: its text to the clipboard, the whole result as a file.

import { fetched, reasonOf } from "./api.js";
import { button, element } from "./dom.js";

const FORMATS = { xlsx: "Excel", csv: "CSV" };

export function takeawayOf({ assistant_reply: text, blocks }) {
  const status = element("span", { role: "status" });
  const own = blocks.filter((block) => block.query && (block.figure || block.table));
  const queries = [...new Map(own.map((block) => [block.fragment_id, block.query])).values()];
  const files = Object.entries(queries.length ? FORMATS : {}).map(([format, name]) => {
    const attributes = { title: "Скачать весь результат", "aria-label": `Скачать ${name}`, "data-format": format };
    return button(name, () => download(queries, format, status), attributes);
  });
  return element("p", { class: "takeaway" }, button("Копировать", () => copy(text, status)), files, status);
}

// For an answer that has just come: one that is reopened must not download its file again.
export function downloadIfAsked(response, place) {
  place.querySelector(`[data-format="${response.download}"]`)?.click();
}

async function copy(text, status) {
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Скопировано";
  } catch {
    status.textContent = "Браузер не дал скопировать: выделите текст и нажмите Ctrl+C.";
  }
}

async function download(queries, format, status) {
  status.textContent = "Готовлю файл…";
  try {
    const response = await fetched("POST", "assistant/download", { queries, format });
    const encoded = response.headers.get("Content-Disposition").match(/filename\*=UTF-8''([^;]+)/);
    const name = encoded ? decodeURIComponent(encoded[1]) : `Saldo.${format}`;
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    status.textContent = `Файл «${name}» — в загрузках`;
  } catch (error) {
    status.textContent = reasonOf(error);
  }
}
