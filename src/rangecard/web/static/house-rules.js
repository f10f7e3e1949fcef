// The rules in force: a built-in set's name, or a file that the user brought.

import { upload } from "./server.js";

const OWN = "/file";

export class HouseRules {
  /** `changed` is called when the user chooses other rules. */
  constructor(fold, rules, changed) {
    Object.assign(this, { fold, select: fold.querySelector("select"), problem: fold.querySelector(".problem") });
    this.value = rules;
    this.select.addEventListener("change", () => {
      this.value = this.value;
      changed();
    });
    const chooser = fold.querySelector("input");
    chooser.addEventListener("change", async () => {
      try {
        if (chooser.files.length) this.value = await upload(chooser.files[0]);
        changed();
      } catch (refusal) {
        this.problem.textContent = refusal.message;
      }
      chooser.value = "";
    });
  }

  get value() {
    return this.select.value === OWN ? this.file : this.select.value || undefined;
  }

  set value(rules) {
    if (rules?.name) this.file = rules;
    const [id, name] = rules?.name ? [OWN, rules.name] : [rules ?? "", rules];
    const option = [...this.select.options].find(({ value }) => value === id);
    if (!option) this.select.add(new Option(name, id));
    else if (id === OWN) option.text = name;
    this.select.value = id;
    this.fold.querySelector(".count").textContent = name ?? "";
    const download = this.fold.querySelector("a");
    download.search = new URLSearchParams({ format: "toml", ...(id && id !== OWN && { name: id }) });
  }

  /** Shows a Refusal if it is about the rules, and says whether it was. */
  mark(refusal) {
    const faulty = Boolean(refusal && (refusal.field === "rules" || (refusal.file && refusal.file === this.value?.name)));
    this.problem.textContent = faulty ? (refusal.file ? refusal.message : refusal.problem) : "";
    this.select.setAttribute("aria-invalid", faulty);
    if (faulty) this.fold.open = true;
    return faulty;
  }
}
