// Bringing a character: drop a file or paste a sheet, see what was read, and pick a unit and a weapon.

import { element, say } from "./page.js";
import { ask, upload } from "./server.js";

const part = (id) => document.getElementById(id);
const FROM_ARMOURY = "armoury ";

/** The options of a list of weapons. An option's value is its place in the list. */
export const weaponOptions = (weapons) => weapons.map(({ name }, place) => new Option(name ?? say("all_together"), place));

export class Bringing {
  /** `use(role, unit, system)` is given {name, roster, weapons, chosen}. `rules()` gives the rules in force. */
  constructor(system, rules, use) {
    Object.assign(this, { system, rules, use, dialog: part("bringing"), units: part("pick-unit"), weapons: part("pick-weapon") });
    part("bring").addEventListener("click", () => this.dialog.showModal());
    part("bringing-close").addEventListener("click", () => this.dialog.close());
    const chooser = this.dialog.querySelector("input[type=file]");
    chooser.addEventListener("change", () => {
      if (chooser.files.length) this.read(chooser.files[0].name, upload(chooser.files[0]));
      chooser.value = "";
    });
    part("read-pasted").addEventListener("click", () => {
      this.read(say("pasted"), { name: say("pasted"), text: part("pasted").value });
    });
    this.units.addEventListener("change", () => this.showUnit());
    for (const button of this.dialog.querySelectorAll("[data-use]")) {
      button.addEventListener("click", () => this.pick(button.dataset.use).catch((refusal) => this.tell(refusal.message, true)));
    }
    this.takeDrops();
  }

  /** A file may be dropped anywhere on the page. */
  takeDrops() {
    const zone = this.dialog.querySelector(".drop");
    for (const kind of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(kind, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("over", kind === "dragover");
        if (!this.dialog.open && kind !== "dragleave") this.dialog.showModal();
        const [file] = event.dataTransfer.files;
        if (kind === "drop" && file) this.read(file.name, upload(file));
      });
    }
  }

  async read(name, coming) {
    const attempt = (this.attempt = {});
    part("picking").hidden = true;
    this.tell(say("reading", { name }));
    try {
      const { sent, sheet } = await this.sheetIn(await coming);
      if (attempt !== this.attempt) return;
      Object.assign(this, { sent, sheet });
      this.showSheet();
    } catch (refusal) {
      if (attempt === this.attempt) this.tell(refusal.message, true);
    }
  }

  async sheetIn(file) {
    const read = async (sent) => ({ sent, sheet: await ask("/api/sheet", { body: sent, query: { format: "view" } }) });
    return read({ file, system: this.system, rules: this.rules() }).catch((refusal) => {
      if (refusal.id !== "file_of_other_system") throw refusal;
      return read({ file });
    });
  }

  showSheet() {
    const { system, title, units, html, rest } = this.sheet;
    this.tell(system === this.system ? "" : say("other_system", { system: title }));
    this.units.replaceChildren(...units.map(({ name }, place) => new Option(name, place)));
    this.units.selectedIndex = Math.max(0, units.findIndex(({ weapons }) => weapons.length));
    part("sheet-warnings").innerHTML = html;
    part("sheet-rest").innerHTML = rest;
    part("pasting").open = false;
    part("picking").hidden = false;
    this.showUnit();
    this.units.focus();
  }

  showUnit() {
    const unit = this.sheet.units[this.units.value];
    const carried = weaponOptions(unit?.weapons ?? []);
    const spare = this.sheet.armoury.map(({ name, weapon }) => new Option(name, FROM_ARMOURY + weapon));
    const group = (id, options) => (options.length ? [element("optgroup", { label: say(id) }, ...options)] : []);
    this.weapons.replaceChildren(...(spare.length ? [...group("carried", carried), ...group("armoury", spare)] : carried));
    this.weapons.parentElement.hidden = !this.weapons.length || !this.dialog.querySelector("[data-use=shooter]");
    for (const button of this.dialog.querySelectorAll("[data-use]")) button.disabled = !unit;
    part("unit-read").innerHTML = unit?.html ?? "";
  }

  async pick(role) {
    let unit = this.sheet.units[this.units.value];
    let chosen = Number(this.weapons.value);
    if (role === "shooter" && this.weapons.value.startsWith(FROM_ARMOURY)) {
      const weapon = this.weapons.value.slice(FROM_ARMOURY.length);
      const body = { ...this.sent, unit: `#${this.units.selectedIndex + 1}`, carries: [weapon] };
      [unit] = (await ask("/api/sheet", { body, query: { format: "view" } })).units;
      const { text } = this.weapons.selectedOptions[0];
      chosen = Math.max(0, unit.weapons.findLastIndex(({ name }) => name?.includes(text)));
    }
    this.dialog.close();
    this.use(role, { name: unit.name, roster: unit.roster, weapons: unit.weapons, chosen }, this.sheet.system);
  }

  tell(news, bad = false) {
    part("bringing-news").textContent = news;
    part("bringing-news").classList.toggle("bad", bad);
  }
}
