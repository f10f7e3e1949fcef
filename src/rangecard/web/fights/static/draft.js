// A roster in the making. It outlasts a reload, and so a change of language.

import { say } from "../page.js";
import { kept } from "./link.js";

const WAYS = ["at", "toward", "away"];
const listed = (value) => (value === undefined ? [] : [value].flat());
const namesOf = ({ name, copies = 1 }) =>
  Number(copies) > 1 ? Array.from({ length: Math.min(copies, 1000) }, (_, n) => `${name} ${n + 1}`) : [name];

export class Draft {
  /** Each unit is {values, summary}. */
  units = [];
  ranges = [];
  armoury = [];
  warnings = [];
  scene = {};
  naming = {};
  range = {};
  hasMap = false;
  /** The units of the fight that these will join. */
  others = [];

  constructor(key) {
    Object.assign(this, kept("sessionStorage", key), { key });
  }

  keep() {
    kept("sessionStorage", this.key, { ...this, brought: undefined, others: [] });
  }

  discard() {
    kept("sessionStorage", this.key, null);
  }

  get everyone() {
    return [...this.others, ...this.units.map(({ values }) => values)];
  }

  get sides() {
    return [...new Set(this.everyone.map(({ side, name }) => side || name))];
  }

  get names() {
    return this.everyone.flatMap(namesOf);
  }

  /** What a file held. The first roster brings its scene, ranges and rules with it. */
  take({ settings, units, armoury, warnings }, joining) {
    if (settings && !this.units.length && !joining) {
      const { range, ranges, rules, ...scene } = settings;
      Object.assign(this, { scene, rules, range: { range }, hasMap: units.some(({ values }) => values.position) });
    }
    this.ranges.push(...listed(settings?.ranges));
    this.armoury.push(...armoury.filter(({ name }) => !this.armoury.some((had) => had.name === name)));
    this.warnings = warnings;
    const side = this.nextSide();
    for (const unit of units) this.add(unit, settings ? unit.values.name : side);
  }

  /** The first two arrivals face each other. Later ones go with the last. */
  nextSide() {
    const { sides } = this;
    const unused = [say("first_side"), say("second_side")].find((side) => !sides.includes(side));
    return sides.length < 2 ? unused : this.everyone.at(-1).side;
  }

  add(unit, side = this.nextSide()) {
    const { values } = unit;
    const stem = values.name;
    for (let number = 2; this.everyone.some(({ name }) => name === values.name); number++) values.name = `${stem} ${number}`;
    values.side ??= side;
    if (Array.isArray(values.position)) values.position = values.position.join(", ");
    this.units.push(unit);
  }

  /** Lines the sides up, for a map that has units with no place yet. */
  placeAll() {
    const { sides, everyone } = this;
    for (const { values } of this.units.filter(({ values }) => values.position === undefined)) {
      const rank = everyone.filter(({ side }) => side === values.side).indexOf(values);
      values.position = `${sides.indexOf(values.side || values.name) * 20}, ${rank * 5}`;
    }
  }

  replace(unit, edited) {
    this.rename(unit.values.name, edited.values.name);
    this.units[this.units.indexOf(unit)] = edited;
  }

  /** Orders and ranges go on meaning the same unit. */
  rename(old, name) {
    const renamed = (names) => (Array.isArray(names) ? names.map(renamed) : names === old ? name : names);
    for (const { values: { order } } of this.units) {
      for (const way of WAYS.filter((way) => order?.[way])) order[way] = renamed(order[way]);
    }
    for (const pair of this.ranges) pair.between = renamed(pair.between);
  }

  /** An order or a range that names the unit goes with it. */
  remove(unit) {
    const gone = [unit.values.name, ...namesOf(unit.values)];
    const namesIt = (names) => listed(names).some((name) => gone.includes(name));
    this.units = this.units.filter((other) => other !== unit);
    this.ranges = this.ranges.filter(({ between }) => !namesIt(between));
    for (const { values } of this.units) {
      if (WAYS.some((way) => namesIt(values.order?.[way]))) delete values.order;
    }
  }

  /** The units and their ranges, as the API takes them. */
  get roster() {
    const unit = this.units.map(({ values: { position, side, ...values } }) => ({
      ...values,
      ...(side && { side }),
      ...(this.hasMap && { position }),
    }));
    return { unit, ...(!this.hasMap && this.ranges.length && { ranges: this.ranges }) };
  }
}
