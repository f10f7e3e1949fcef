// Buttons, dialogs and dropped files, as every fight page uses them.

import { element, say } from "../page.js";
import { Refusal } from "../server.js";

export const part = (id) => document.getElementById(id);
export const refuse = (id, field) => new Refusal({ message: say(id), field });

/** `about` tells a screen reader which of many like buttons this is. */
export function button(text, pressed, kind = "small", about = null) {
  const made = element("button", { type: "button", class: kind }, text);
  if (about) made.setAttribute("aria-label", say("for_unit", { action: text, unit: about }));
  made.addEventListener("click", pressed);
  return made;
}

/** Runs `work` unless `area` is busy already, and puts a refusal into `notice`. Buttons keep their focus meanwhile. */
export async function attempt(area, notice, work) {
  if (area.getAttribute("aria-busy") === "true") return;
  area.setAttribute("aria-busy", "true");
  notice.textContent = "";
  try {
    await work();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    notice.textContent = refusal.message;
    notice.scrollIntoView({ block: "nearest" });
  } finally {
    area.setAttribute("aria-busy", "false");
  }
}

export function onSubmit(form, notice, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, notice, () => work(event.submitter));
  });
}

export class Dialog {
  /** `submitted(button)` may throw a Refusal, which the dialog shows. */
  constructor(id, submitted = () => {}) {
    this.box = part(id);
    this.notice = this.find("[data-refused]") ?? element("p");
    onSubmit(this.find("form"), this.notice, submitted);
    this.find("[data-close]").addEventListener("click", () => this.close());
    this.box.addEventListener("close", () => this.closed());
    const hints = this.find("[data-hints]");
    hints?.addEventListener("click", () => hints.setAttribute("aria-pressed", this.box.classList.toggle("explained")));
  }

  find(selector) {
    return this.box.querySelector(selector);
  }

  open(title) {
    if (title) this.find("h2").textContent = title;
    this.notice.textContent = "";
    if (!this.box.open) {
      this.opener = document.activeElement;
      // Outside a dialog, news would be neither seen nor spoken.
      this.box.append(part("toast"));
      this.box.showModal();
    }
    this.box.scrollTop = 0;
  }

  /** The button that opened it may have been drawn anew meanwhile. */
  closed() {
    (document.querySelector("dialog[open]") ?? document.body).append(part("toast"));
    if (this.opener.isConnected || document.activeElement.closest("main > :not(dialog, #system-forms), dialog[open]")) return;
    const title = (each) => each.getAttribute("aria-label") ?? each.textContent;
    [...document.querySelectorAll("main button")].find((each) => title(each) === title(this.opener))?.focus();
  }

  close() {
    this.box.close();
  }
}

/** Calls `take` with the files that are chosen in `chooser`, or dropped anywhere on the page. */
export function takeFiles(chooser, take) {
  chooser.addEventListener("change", () => {
    if (chooser.files.length) take([...chooser.files]);
    chooser.value = "";
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      chooser.closest(".drop, .adding").classList.toggle("over", kind === "dragover");
      if (kind === "drop") take([...event.dataTransfer.files]);
    });
  }
}
