// The game master's last word: any figure of a unit or of the scene, with a reason.

import { say } from "../page.js";
import { Dialog, part, refuse } from "./controls.js";
import { Editing, markAmong, weaponForm } from "./editing.js";
import { call } from "./link.js";

/** "none" puts a figure back to its default. */
const under = (prefix, changes) => Object.entries(changes).map(([key, value]) => [prefix + key, value ?? "none"]);

/** Only what was changed is sent, so a figure that the fight has moved meanwhile is not put back. */
async function send(fight, dialog, unit, changes, reason, ...forms) {
  try {
    if (!changes.length) throw refuse("nothing_changed");
    if (!reason.values.reason) throw refuse("needs_reason", "reason");
    await fight.change("/adjust", { unit, changes: Object.fromEntries(changes), ...reason.values });
    dialog.close();
  } catch (refusal) {
    // A key can be in the state and in the profile. The fault is in the one that was changed.
    const touched = forms.filter(([form]) => Object.keys(form.changes).length);
    for (const [form] of forms) form.mark();
    markAmong(refusal, [reason], ...touched);
  }
}

export class Adjusting {
  constructor(fight) {
    this.fight = fight;
    this.dialog = new Dialog("adjusting", () => this.save());
    for (const id of ["state", "placing", "profile"]) this[id] = new Editing(part(id));
    this.reason = new Editing(this.dialog.find(".reason"));
  }

  async open({ name, side, place, secret, left }) {
    const { state, profile } = await call(`${this.fight.path}/unit`, { query: { unit: name } });
    const others = this.placing.field("other").controls[0];
    others.length = 1;
    others.append(...this.fight.board.units.filter((unit) => unit.name !== name).map((unit) => new Option(unit.name, unit.name)));
    part("known-sides").replaceChildren(...this.fight.board.sides.map((each) => new Option(each)));
    this.placing.field("side").controls[0].setAttribute("list", "known-sides");
    this.placing.field("position").box.hidden = !place;
    for (const key of ["other", "range"]) this.placing.field(key).box.hidden = Boolean(place);
    this.name = name;
    this.state.load(state);
    this.placing.load({ side, position: place, secret, left });
    this.profile.load(profile);
    this.reason.load({});
    this.weapons = (profile.weapon ?? []).map((values, place) => weaponForm(values, place + 1));
    part("weapons").replaceChildren(...this.weapons.map(({ fold }) => fold));
    part("weapons").parentElement.hidden = !this.weapons.length;
    this.dialog.open(say("for_unit", { action: say("adjust"), unit: name }));
  }

  save() {
    const { other, range, ...placing } = this.placing.changes;
    if (Boolean(other) !== Boolean(range)) return markAmong(refuse("range_to_whom", other ? "range" : "other"), [this.placing]);
    const weapons = this.weapons.map((form, place) => [form, `weapon.${place + 1}.`]);
    const changes = [
      ...under("unit.", this.profile.changes),
      ...weapons.flatMap(([form, prefix]) => under(`unit.${prefix}`, form.changes)),
      ...under("", { ...this.state.changes, ...placing, ...(range && { [`range.${other}`]: range }) }),
    ];
    return send(this.fight, this.dialog, this.name, changes, this.reason, [this.state], [this.placing], [this.profile], ...weapons);
  }
}

export class Staging {
  constructor(fight) {
    this.fight = fight;
    this.dialog = new Dialog("staging", () => this.save());
    this.dialog.find("details")?.setAttribute("open", "");
    this.scene = new Editing(part("scene"));
    this.range = new Editing(part("usual-range"));
    this.renaming = new Editing(part("renaming"));
    this.reason = new Editing(this.dialog.find(".reason"));
  }

  open() {
    const { scene, range, ranges, sides } = this.fight.board;
    const offered = this.renaming.field("old").controls[0];
    offered.length = 1;
    offered.append(...sides.map((side) => new Option(side, side)));
    this.renaming.load({});
    part("usual-range").hidden = !ranges;
    this.scene.load(scene);
    this.range.load({ range });
    this.reason.load({});
    this.dialog.open();
  }

  save() {
    const { old, name } = this.renaming.changes;
    if (Boolean(old) !== Boolean(name)) return markAmong(refuse("rename_to_what", old ? "name" : "old"), [this.renaming]);
    const changes = under("", { ...this.scene.changes, ...this.range.changes, ...(old && { [`side.${old}`]: name }) });
    return send(this.fight, this.dialog, undefined, changes, this.reason, [this.scene], [this.range]);
  }
}
