// Giving orders: by form, with the odds following each change, or as pasted lines.

import { element, say, toast } from "../page.js";
import { Refusal, oneAtATime } from "../server.js";
import { Dialog, part } from "./controls.js";
import { Editing, markAmong } from "./editing.js";

const TYPING_MS = 200;
const UNIT_FIELDS = ["toward", "away"];

/** Enemies first, then friends, under their sides' names. */
function unitOptions(units, me) {
  const others = units.filter((unit) => !unit.out && unit !== me);
  const sides = [...new Set(others.map(({ side }) => side))].sort((a, b) => (a === me.side) - (b === me.side));
  const options = (side) => others.filter((unit) => unit.side === side).map(({ name }) => new Option(name, name));
  return sides.map((side) => element("optgroup", { label: side }, ...options(side)));
}

function offer(select, options, value = "") {
  select.replaceChildren(select.options[0], ...options);
  select.value = value;
  if (select.selectedIndex < 0) select.value = "";
}

export class Ordering {
  preview = oneAtATime(() => this.foresee());

  constructor(fight) {
    this.fight = fight;
    this.dialog = new Dialog("ordering", (pressed) => this.send(pressed === part("act-now") && !pressed.hidden));
    // The form draws these as text. Here the units are known, and can be chosen from a list.
    for (const name of UNIT_FIELDS) {
      const box = part("order").querySelector(`[data-field="${name}"]`);
      box.dataset.control = "select";
      box.querySelector("input").replaceWith(element("select", { name }, new Option("—", "")));
    }
    part("order").querySelector(".field.switch").before(part("order").querySelector('[data-field="bonus"]'));
    this.form = new Editing(part("order"));
    this.dialog.box.addEventListener("input", () => {
      this.showOwnTargets();
      clearTimeout(this.timer);
      this.timer = setTimeout(this.preview, TYPING_MS);
    });
  }

  open(id) {
    const { units, pace, game_master, asked, ranges } = this.fight.board;
    const me = (this.unit = units.find((unit) => unit.id === id));
    const { at = [], weapon = [], ...rest } = me.order ?? { at: me.weapons.length ? [me.enemy] : [] };
    const standsOr = (name, otherwise) => (units.some((unit) => unit.name === name && !unit.out) ? name : otherwise);
    offer(part("target"), unitOptions(units, me), at.length ? standsOr(at[0], me.enemy) : "");
    for (const name of UNIT_FIELDS) {
      offer(this.form.field(name).controls[0], unitOptions(units, me));
      if (rest[name]) rest[name] = standsOr(rest[name], me.enemy);
    }
    this.form.field("to").box.hidden = Boolean(ranges);
    this.form.load(rest);
    this.showWeapons(weapon, at, () => unitOptions(units, me));
    const mayAct = pace === "by_unit" && !asked && (me.due || (me.holding && game_master));
    part("act-now").hidden = !mayAct;
    part("give-order").className = mayAct ? "" : "primary";
    part("odds").replaceChildren(element("p", { class: "aside" }, say("working_out")));
    part("gist").textContent = say("working_out");
    this.dialog.open(say("for_unit", { action: say("order"), unit: me.name }));
    this.preview();
  }

  /** An order that was pasted may name a weapon in a way of its own, such as "2x Rifle". That is offered too. */
  showWeapons(chosen, at, options) {
    const known = this.unit.weapons;
    const all = [...known, ...chosen.filter((id) => !known.some((weapon) => weapon.id === id)).map((id) => ({ id, name: id }))];
    this.weapons = all.map(({ id, name }) => {
      const tick = Object.assign(element("input", { type: "checkbox" }), { checked: chosen.includes(id) });
      const target = element("select", { "aria-label": say("target_of", { weapon: name }) }, new Option(say("same_target"), ""));
      const own = at[chosen.indexOf(id)];
      offer(target, options(), own === at[0] ? "" : own);
      return { id, tick, target, row: element("div", { class: "firing" }, element("label", { class: "tick" }, tick, name), target) };
    });
    part("firing").hidden = !all.length;
    part("firing").querySelector("div").replaceChildren(...this.weapons.map(({ row }) => row));
    this.showOwnTargets();
  }

  get firing() {
    return this.weapons.filter(({ tick }) => tick.checked);
  }

  showOwnTargets() {
    const { firing } = this;
    for (const weapon of this.weapons) weapon.target.hidden = !(part("target").value && firing.length > 1 && firing.includes(weapon));
  }

  get order() {
    const { firing } = this;
    const common = part("target").value;
    const each = firing.map(({ target }) => (!target.hidden && target.value) || common);
    const order = {
      ...this.form.values,
      ...(common && { at: each.some((name) => name !== common) ? each : [common] }),
      ...(firing.length && { weapon: firing.map(({ id }) => id) }),
    };
    // An empty order would mean "as before" to a unit that acts.
    return Object.keys(order).length ? order : { hold: true };
  }

  async foresee() {
    const { unit, dialog } = this;
    let answer = { html: "", summary: [] };
    let refusal;
    for (const id of ["odds", "gist"]) part(id).setAttribute("aria-busy", true);
    try {
      answer = await this.fight.view("/odds", { body: { unit: unit.name, order: this.order } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error;
    }
    for (const id of ["odds", "gist"]) part(id).setAttribute("aria-busy", false);
    if (unit !== this.unit) return;
    part("odds").innerHTML = answer.html;
    part("gist").textContent = answer.summary.slice(0, 2).join("\n");
    dialog.notice.textContent = this.form.mark(refusal) ? "" : (refusal?.problem ?? "");
  }

  async send(atOnce) {
    const body = { unit: this.unit.name, order: this.order };
    try {
      if (atOnce) return await this.fight.play("/act", body, () => this.dialog.close());
      await this.fight.change("/order", body);
      this.dialog.close();
      toast(say("order_given", body));
    } catch (refusal) {
      markAmong(Object.assign(refusal, { message: refusal.problem }), [this.form]);
    }
  }
}

export class Posting {
  constructor(fight) {
    const dialog = new Dialog("posting", async () => {
      part("lines-read").replaceChildren();
      part("lines-read").innerHTML = (await fight.change("/orders", { text: part("posted").value })).html;
    });
    part("paste").addEventListener("click", () => {
      if (!part("lines-read").querySelector(".warning")) part("posted").value = "";
      part("lines-read").replaceChildren();
      dialog.open();
    });
  }

  show({ units }) {
    part("posted").placeholder = units.map(({ template }) => template).filter(Boolean).slice(0, 3).join("\n");
  }
}
