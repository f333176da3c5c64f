// A file dropped on the page or attached to it. One that holds postings is imported, after a confirmation;
// any other is reconciled, and its answer goes to the conversation.

import { reasonOf, sendFile, streamed } from "./api.js";
import { button, element, formOf } from "./dom.js";

const picker = document.getElementById("file");

let conversation = { address: () => ({}) };

// `address` gives the fields that place a turn, and `answered` shows it.
export function reconcileInto(hooks) {
  conversation = hooks;
}

class Upload {
  constructor(file) {
    this.file = file;
    this.body = element("div", { role: "status" });
    this.actions = element("div", { class: "actions" });
    this.dialog = element("dialog", { class: "upload", "aria-label": "Загрузка файла" }, element("h2", {}, file.name), this.body, this.actions);
    this.dialog.addEventListener("cancel", (event) => this.isSaving && event.preventDefault());
    this.dialog.addEventListener("close", () => (this.isImported ? location.reload() : this.dialog.remove()));
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.guarded(() => this.offer({}));
  }

  async guarded(work) {
    try {
      await work();
    } catch (error) {
      this.show([reasonOf(error)], this.closing("Закрыть"));
    }
    this.isSaving = false;
  }

  async offer(choice) {
    this.wait({ label: "Проверяю файл" }, this.closing("Отмена"));
    const outcome = await (await sendFile(this.file, { ...conversation.address(), ...choice })).json();
    if (outcome.reply_type) {
      this.dialog.close();
      conversation.answered(this.file.name, outcome);
    } else if (outcome.state === "confirm") this.confirm(outcome, choice);
    else if (outcome.state === "choose_organization") this.choose(outcome);
    else this.show(outcome.lines, this.closing("Закрыть"));
  }

  choose({ lines, options }) {
    const again = (choice) => this.guarded(() => this.offer(choice));
    const known = options.map(({ label, organization }) => button(label, () => again({ organization })));
    const form = named("Новая организация", "Продолжить", (organization) => again({ organization, is_new: 1 }));
    form.elements[0].required = true;
    this.show(lines, ...known, form, this.closing("Отмена"));
  }

  confirm({ lines, revision, is_unnamed: isUnnamed }, choice) {
    const load = (organization) => this.guarded(() => this.load({ ...choice, ...(organization && { organization }), revision }));
    this.show(lines, named(isUnnamed && "Название организации (необязательно)", "Загрузить", load), this.closing("Отмена"));
  }

  async load(parameters) {
    this.isSaving = true;
    this.wait({ label: "Передаю файл" });
    const { ok, lines } = await streamed(await sendFile(this.file, parameters), "outcome", (step) => this.wait(step));
    this.isImported = ok;
    this.show(lines, this.closing(ok ? "Перейти к вопросам" : "Закрыть"));
  }

  wait({ label, done, total }, ...actions) {
    this.show([`${label}…`], ...actions);
    this.body.append(element("progress", { "aria-label": label, ...(total && { value: done, max: total }) }));
  }

  show(lines, ...actions) {
    this.body.replaceChildren(...lines.map((line) => element("p", {}, line)));
    this.actions.replaceChildren(...actions);
    this.actions.querySelector("input, button")?.focus();
  }

  closing(label) {
    return button(label, () => this.dialog.close());
  }
}

// A form of one button, with a field for the organisation's name if `caption` is given.
function named(caption, action, submit) {
  const field = element("input", { type: "text", maxlength: 200 });
  const label = caption && element("label", {}, caption, field);
  return formOf(() => submit(field.value.trim()), label, element("button", { class: "primary" }, action));
}

function take(files) {
  if (!files.length || document.querySelector("dialog.upload")) return;
  new Upload(files[0]);
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  take(event.dataTransfer.files);
});
document.getElementById("attach").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  take([...picker.files]);
  picker.value = "";
});
