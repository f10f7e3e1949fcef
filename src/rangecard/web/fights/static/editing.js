// Forms that open on values that exist already. What the user leaves alone goes back exactly as it came.

import { Inputs } from "../forms.js";
import { say } from "../page.js";
import { part } from "./controls.js";

const isTable = (value) => value?.constructor === Object;
const typed = (value) => (isTable(value) ? Object.entries(value).map((entry) => entry.join(" ")).join(", ") : value);

export class Editing {
  constructor(root) {
    for (const box of root.querySelectorAll('[data-default="{}"]')) {
      delete box.dataset.default;
      box.classList.add("whole");
    }
    this.inputs = new Inputs(root);
    this.load({});
  }

  load(values) {
    this.original = values;
    const isUsual = (key, value) => (value?.length === 0 ? null : value) === this.field(key)?.default;
    const given = Object.entries(values).filter(([key, value]) => !isUsual(key, value));
    for (const [key, value] of given) if (isTable(value)) this.field(key)?.box.classList.add("whole");
    this.inputs.values = Object.fromEntries(given.map(([key, value]) => [key, typed(value)]));
    this.before = this.inputs.values;
    this.inputs.mark();
  }

  /** The fields that the user has changed. One that was emptied is null. */
  get changes() {
    const now = this.inputs.values;
    const changed = [...this.inputs.fields.keys()].filter((key) => JSON.stringify(now[key]) !== JSON.stringify(this.before[key]));
    return Object.fromEntries(changed.map((key) => [key, now[key] ?? null]));
  }

  get values() {
    return Object.fromEntries(Object.entries({ ...this.original, ...this.changes }).filter(([, value]) => value !== null));
  }

  field(name) {
    return this.inputs.fields.get(name);
  }

  /** Puts a Refusal beside its field, if that comes after `prefix` and is here, and takes the user there. */
  mark(refusal, prefix = "") {
    const here = refusal?.field?.startsWith(prefix);
    const faulty = this.inputs.mark(here ? { ...refusal, field: refusal.field.slice(prefix.length) } : undefined);
    for (let fold = faulty?.box.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    return faulty;
  }
}

/** Shows a Refusal in whichever of the forms has its field, or throws it on. Each is given as [form, prefix]. */
export function markAmong(refusal, ...forms) {
  const faulty = forms.map(([form, prefix]) => form.mark(refusal, prefix)).find(Boolean);
  if (!faulty) throw refusal;
  faulty.controls[0].focus();
  faulty.box.scrollIntoView({ block: "center" });
}

/** A weapon's form, folded under its name. */
export function weaponForm(values, number) {
  const fold = part("weapon-form").content.firstElementChild.cloneNode(true);
  const form = Object.assign(new Editing(fold), { fold });
  const title = () => (fold.firstElementChild.textContent = form.values.name ?? say("weapon_number", { number }));
  form.load(values);
  fold.addEventListener("input", title);
  title();
  return form;
}
