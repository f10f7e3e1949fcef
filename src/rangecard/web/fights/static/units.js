// Every unit as it stands, by side, with the map or the ranges.

import { element, say, toast } from "../page.js";
import { Dialog, attempt, button, part } from "./controls.js";
import { UnitMap, sideClass, sideMark } from "./map.js";

const badge = (id, kind = "") => element("span", { class: `badge ${kind}` }, say(id));

function fact({ label, value, share }) {
  if (value === null) return element("li", { class: "badge warm" }, label);
  const figure = element("li", { class: "figure" }, element("span", {}, label), " ", element("strong", {}, value));
  if (share === null) return figure;
  figure.classList.add("spent");
  figure.style.setProperty("--share", `${Math.round(share * 100)}%`);
  return figure;
}

export class Units {
  cards = new Map();

  constructor(fight) {
    Object.assign(this, { fight, map: new UnitMap(part("map")), details: new Dialog("details") });
    part("change-scene").addEventListener("click", () => this.adjust("scene"));
  }

  show(board) {
    const sides = [...new Set(board.units.map(({ side }) => side))];
    const placed = board.units.filter(({ position, left }) => position && !left);
    const targets = ({ order, out }) => (out || order?.hold ? [] : order?.at);
    this.map.show(placed.map((unit) => ({ ...unit, place: sides.indexOf(unit.side), targets: targets(unit) })), board.scale);
    part("notes").textContent = board.notes.join(" · ");
    this.showRanges(board.ranges);
    const layout = JSON.stringify(board.units.map(({ id, side }) => [id, side]));
    if (layout !== this.layout) this.layOut(board, sides);
    this.layout = layout;
    for (const unit of board.units) this.update(unit, board);
  }

  /** A player's own side comes first. */
  layOut({ units, side: own }, sides) {
    this.cards = new Map(units.map(({ id }) => [id, { node: element("li") }]));
    const sections = sides.toSorted((a, b) => (b === own) - (a === own)).map((side) => {
      const cards = units.filter((unit) => unit.side === side).map(({ id }) => this.cards.get(id).node);
      const place = sides.indexOf(side);
      return element("div", { class: sideClass(place) }, element("h3", {}, sideMark(place), side), element("ul", { class: "cards" }, ...cards));
    });
    part("sides").replaceChildren(...sections);
  }

  /** Only a card that has changed is redrawn, and the keyboard keeps its place in it. */
  update(unit, board) {
    const card = this.cards.get(unit.id);
    const shown = JSON.stringify([unit, board.over]);
    if (shown === card.shown) return;
    card.shown = shown;
    const controls = () => [...card.node.querySelectorAll("button, select")];
    const focused = controls().indexOf(document.activeElement);
    card.node.className = unit.out ? "card out" : "card";
    card.node.setAttribute("aria-label", unit.name);
    card.node.replaceChildren(...this.contents(unit, board).filter(Boolean));
    controls()[focused]?.focus({ preventScroll: true });
  }

  contents(unit, { game_master, over, pace }) {
    const isActive = !unit.out && !over;
    const marks = [
      isActive && unit.due && pace === "by_unit" && badge("to_act", "strong"),
      isActive && unit.holding && badge("waits", "warm"),
      isActive && (unit.ordered ? badge("has_order", "good") : pace !== "by_unit" && badge(unit.order ? "standing" : "no_order")),
      unit.secret.length && badge("has_secrets"),
    ];
    const where = [unit.place && say("at_place", unit), unit.nearest].filter(Boolean).join(" · ");
    const buttons = [
      isActive && unit.own && button(say("order"), () => this.fight.ordering.open(unit.id), "small", unit.name),
      game_master && button(say("adjust"), () => this.adjust("unit", unit), "small quiet", unit.name),
      unit.own && button(say("details"), () => this.trying(() => this.describe(unit)), "small quiet", unit.name),
    ].filter(Boolean);
    return [
      element("div", { class: "row tight" }, element("h4", {}, unit.name), ...marks.filter(Boolean)),
      unit.out ? element("p", {}, unit.out) : element("ul", { class: "facts" }, ...unit.facts.map(fact)),
      !unit.out && where && element("p", { class: "aside" }, where),
      isActive && unit.order_text && element("p", { class: "ordered" }, unit.order_text),
      isActive && unit.own && this.defence(unit),
      buttons.length && element("div", { class: "row tight buttons" }, ...buttons),
    ];
  }

  defence({ name, defence }) {
    const label = part("defence-form")?.content.firstElementChild.cloneNode(true);
    const select = label?.querySelector("select");
    if (select && defence) select.value = defence;
    select?.addEventListener("change", () =>
      this.fight.change("/order", { unit: name, defence: select.value }).then(
        ({ remarks }) => toast([say("defence_set", { unit: name }), ...remarks].join(". ")),
        (refusal) => {
          select.value = defence ?? select.options[0].value;
          toast(refusal.message);
        },
      ));
    return label;
  }

  async describe({ name }) {
    this.details.find(".blocks").innerHTML = (await this.fight.view("/unit", { query: { unit: name } })).html;
    this.details.open(name);
  }

  adjust(what, unit) {
    return this.trying(async () => (await this.fight.adjusting())[what].open(unit));
  }

  trying(work) {
    return attempt(part("sides"), part("refused"), work);
  }

  showRanges(ranges) {
    const fold = part("ranges");
    fold.hidden = !ranges?.shortest.length;
    if (!ranges) return;
    const row = ({ between, range }) =>
      element("tr", {}, element("th", { scope: "row" }, between.join(" ↔ ")), element("td", { class: "number" }, range));
    fold.querySelector("tbody").replaceChildren(...ranges.shortest.map(row));
    fold.querySelector("p").textContent = ranges.more ? say("more_ranges", { number: ranges.more }) : "";
  }
}
