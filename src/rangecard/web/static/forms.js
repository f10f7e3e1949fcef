// Reads, fills and marks the inputs that templates/forms.html draws. Values stay text: the server reads them.

import { element, say } from "./page.js";

let lastId = 0;
const newId = () => `input-${++lastId}`;
const listed = (value) => (value === undefined || value === null ? [] : [value].flat());
const written = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** One field. Its `usual` value is the one that holds while the user gives none. */
class Field {
  constructor(box) {
    this.box = box;
    this.label = box.querySelector("label, legend");
    this.default = JSON.parse(box.dataset.default ?? "null");
    this.usual = this.default;
    const help = box.querySelector(".help");
    this.problem = element("p", { class: "problem", id: newId(), "aria-live": "polite" });
    help.before(this.problem);
    help.id = newId();
    this.label.title = help.textContent;
    for (const control of this.controls) control.setAttribute("aria-describedby", `${this.problem.id} ${help.id}`);
    if (this.label.matches("label")) this.label.htmlFor = this.controls[0].id = newId();
  }

  get controls() {
    return [...this.box.querySelectorAll("input, select")];
  }

  get required() {
    return this.controls[0].hasAttribute("aria-required");
  }

  assume(value) {
    this.usual = value ?? this.default;
    this.show();
  }

  mark(problem) {
    if (this.problem.textContent !== problem) this.problem.textContent = problem;
    for (const control of this.controls) control.setAttribute("aria-invalid", Boolean(problem));
  }
}

class Text extends Field {
  constructor(box) {
    super(box);
    const [input] = this.controls;
    const suggestions = box.querySelector("datalist");
    if (suggestions) input.setAttribute("list", (suggestions.id = newId()));
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  }

  get value() {
    return this.controls[0].value.trim() || undefined;
  }

  set value(value) {
    this.controls[0].value = listed(value).map(written).join(", ");
  }

  show() {
    const offered = [...this.box.querySelectorAll("datalist option")];
    const named = (text) => offered.find(({ value }) => value === text)?.text || text;
    this.controls[0].placeholder = listed(this.usual).map(written).map(named).join(", ");
  }
}

/** Several texts. There is always an empty input for the next. */
class List extends Text {
  constructor(box) {
    super(box);
    box.addEventListener("input", () => this.controls.at(-1).value && this.add());
  }

  get value() {
    const texts = this.controls.map((input) => input.value.trim()).filter(Boolean);
    return texts.length ? texts : undefined;
  }

  set value(value) {
    for (const extra of this.controls.slice(1)) extra.remove();
    this.controls[0].value = "";
    for (const text of listed(value)) {
      this.controls.at(-1).value = written(text);
      this.add();
    }
  }

  add() {
    const last = this.controls.at(-1);
    const next = Object.assign(last.cloneNode(), { value: "", placeholder: "+", id: newId() });
    const number = this.controls.length + 1;
    next.setAttribute("aria-label", say("list_entry", { label: this.label.textContent, number }));
    last.after(next);
  }
}

/** A control that cannot be empty. It shows the usual value until the user chooses another. */
class Choice extends Field {
  constructor(box) {
    super(box);
    for (const kind of ["input", "change"]) box.addEventListener(kind, () => (this.value = this.chosen()));
  }

  get value() {
    return this.given;
  }

  set value(value) {
    this.given = value ?? undefined;
    this.show();
  }
}

/** Its first option stands for "not given", and is named after the usual value. */
class Select extends Choice {
  select = this.controls[0];
  blank = this.select.options[0].text;

  chosen() {
    return this.select.value || undefined;
  }

  show() {
    const option = (id) => [...this.select.options].find(({ value }) => value === String(id));
    const id = this.given ?? "";
    // The server knows more spellings than the list shows, and says so if it does not know this one.
    if (!option(id)) this.select.add(new Option(id, id));
    this.select.value = id;
    const usual = option(this.usual);
    this.select.options[0].text = usual?.text ?? this.usual ?? this.blank;
    for (const each of this.select.options) each.hidden = each === usual && !each.selected;
  }
}

class Switch extends Choice {
  chosen() {
    const { checked } = this.controls[0];
    return checked === Boolean(this.usual) ? undefined : checked;
  }

  show() {
    this.controls[0].checked = !/^(false|no|off|0|null)$/i.test(this.given ?? this.usual);
  }
}

class Ticks extends Choice {
  chosen() {
    const ticked = this.controls.filter((tick) => tick.checked).map((tick) => tick.value);
    return [...ticked].sort().join() === listed(this.usual).sort().join() ? undefined : ticked;
  }

  show() {
    const ids = listed(this.given ?? this.usual);
    for (const id of ids.filter((id) => !this.controls.some((tick) => tick.value === id))) {
      this.problem.before(element("label", { class: "tick" }, element("input", { type: "checkbox", value: id }), id));
    }
    for (const tick of this.controls) tick.checked = ids.includes(tick.value);
  }
}

const CONTROLS = { text: Text, list: List, select: Select, switch: Switch, ticks: Ticks };

/** The inputs of one form. `root` is its [data-inputs] element, or holds it. Listen to `root` for "input". */
export class Inputs {
  constructor(root) {
    this.root = root.matches("[data-inputs]") ? root : root.querySelector("[data-inputs]");
    const boxes = [...this.root.querySelectorAll("[data-field]")];
    const own = boxes.filter((box) => box.closest("[data-inputs]") === this.root);
    this.fields = new Map(own.map((box) => [box.dataset.field, new CONTROLS[box.dataset.control](box)]));
    for (const field of this.fields.values()) field.show();
    this.root.addEventListener("input", () => this.count());
  }

  /** What the user has given, by key. Fields that are left alone are left out. */
  get values() {
    const entries = [...this.fields].map(([name, field]) => [name, field.value]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  set values(values) {
    for (const [name, field] of this.fields) field.value = values[name];
    this.count();
  }

  /** Shows values that come from elsewhere, such as a sheet, and hold until the user types over them. */
  assume(values) {
    for (const [name, field] of this.fields) {
      field.assume(values[name]);
      field.box.classList.toggle("assumed", name in values);
    }
    this.count();
  }

  /** Puts a Refusal beside its field and returns that field, if it is here. With none, clears the last. */
  mark(refusal) {
    const faulty = refusal?.file ? undefined : this.fields.get(refusal?.field?.split(".")[0]);
    for (const field of this.fields.values()) field.mark(field === faulty ? refusal.problem : "");
    faulty?.box.closest("details")?.setAttribute("open", "");
    return faulty;
  }

  /** A folded group shows how many of its fields are in use. */
  count() {
    const inUse = ({ value, box }) => value !== undefined || box.classList.contains("assumed");
    const used = [...this.fields.values()].filter(inUse);
    for (const badge of this.root.querySelectorAll("[data-count]")) {
      const fold = badge.closest("details");
      if (fold.parentElement !== this.root) continue;
      badge.textContent = used.filter(({ box }) => fold.contains(box)).length || "";
    }
  }
}
