// A small modal question. The browser keeps the focus inside it, closes it on Escape and gives the focus back.

import { button, element } from "./dom.js";

// `content` is given the function that closes the dialog with a value. Cancelling gives null.
export function choose(title, content) {
  return new Promise((resolve) => {
    const dialog = element("dialog", { "aria-label": title, closedby: "any" });
    const close = (value) => dialog.close(value);
    dialog.append(element("h2", {}, title), ...content(close), button("Отмена", () => close("")));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
