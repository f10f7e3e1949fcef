// One unit of a roster: its profile, its weapons, its secrets and its standing order.

import { say } from "../page.js";
import { Dialog, button, part } from "./controls.js";
import { Editing, markAmong, weaponForm } from "./editing.js";

export class UnitEditor {
  /** `check(values)` gives the unit as the server read it, or throws its Refusal. */
  constructor(check) {
    this.check = check;
    this.dialog = new Dialog("editor", () => this.save());
    this.profile = new Editing(part("profile"));
    this.placing = new Editing(part("placing"));
    this.order = new Editing(part("first-order"));
    part("add-weapon").addEventListener("click", () => this.arm({}, true));
    part("armoury").addEventListener("change", ({ target }) => {
      if (target.value) this.arm(this.armoury[target.value], true);
      target.value = "";
    });
  }

  open({ weapon = [], order = {}, secret, copies, ...profile }, armoury, saved) {
    Object.assign(this, { saved, armoury, weapons: [] });
    this.profile.load(profile);
    this.placing.load({ secret, copies });
    this.order.load(order);
    part("weapons").replaceChildren();
    for (const values of weapon) this.arm(values);
    part("armoury").length = 1;
    part("armoury").append(...armoury.map(({ name }, place) => new Option(name, place)));
    part("armoury").hidden = !armoury.length;
    this.dialog.open();
    this.profile.field("name").controls[0].focus();
  }

  arm(values, toEdit = false) {
    const form = weaponForm(values, this.weapons.length + 1);
    const remove = () => {
      this.weapons.splice(this.weapons.indexOf(form), 1);
      form.fold.remove();
      part("add-weapon").focus();
    };
    form.fold.append(button(say("remove"), remove, "small danger"));
    form.fold.open = toEdit;
    this.weapons.push(form);
    part("weapons").append(form.fold);
    if (toEdit) form.fold.querySelector("input, select").focus();
  }

  async save() {
    const order = this.order.values;
    const weapon = this.weapons.map(({ values }) => values);
    try {
      const values = { ...this.profile.values, ...this.placing.values, weapon, ...(Object.keys(order).length && { order }) };
      this.saved(await this.check(values));
      this.dialog.close();
    } catch (refusal) {
      this.mark(refusal, "unit.1.");
    }
  }

  mark(refusal, prefix) {
    const weapons = this.weapons.map((form, place) => [form, `${prefix}weapon.${place + 1}.`]);
    markAmong(refusal, [this.profile, prefix], [this.placing, prefix], [this.order, `${prefix}order.`], ...weapons);
  }
}
