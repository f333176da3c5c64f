// The only way the page builds elements. A string always becomes a text node, so text stays text.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function button(label, onClick, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

// A row, a figure or a finding that opens into the answer to its `drill`.
export function opener(content, drill, open) {
  return button(content, () => open(drill), { class: "opens", title: drill.label });
}

export function formOf(onSubmit, ...children) {
  const node = element("form", {}, ...children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return node;
}
