// The API's decimal strings and ISO dates as Russian writes them. No sum ever passes through a float.

const NBSP = "\u00a0";

export function number(value) {
  const [whole, fraction] = String(value).replace("-", "−").split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, NBSP) + (fraction ? `,${fraction}` : "");
}

export function unit(code) {
  return code === "RUB" ? "₽" : code;
}

export function cell(value, type) {
  if (value === null || value === "") return "";
  if (type === "date") return value.replace(/^(\d{4})-(\d\d)-(\d\d)/, "$3.$2.$1");
  return type === "text" ? value : number(value);
}
