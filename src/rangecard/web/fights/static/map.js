// A map of the units, drawn at the size that it has on the screen so that its names stay readable.

import { language, say } from "../page.js";

const MARGIN = 30;
const SHAPES = ["M0-7a7 7 0 1 0 .01 0z", "M-6-6h12v12h-12z", "M0-8l8 14h-16z", "M0-8l8 8-8 8-8-8z"];
const CROSS = "M-5-5l10 10m0-10l-10 10";
const COLOURS = 6;

/** The class that gives a side its colour. Shapes differ too, for those who cannot tell the colours apart. */
export const sideClass = (place) => `side-${place % COLOURS}`;

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function sideMark(place) {
  const shape = drawn("path", { d: SHAPES[place % SHAPES.length] });
  return drawn("svg", { class: `mark ${sideClass(place)}`, viewBox: "-9 -9 18 18", "aria-hidden": true }, shape);
}

/** The first of 1, 2, 5, 10, 20… that is at least `least`. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least);
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export class UnitMap {
  constructor(figure) {
    Object.assign(this, { figure, svg: figure.querySelector("svg"), units: [] });
    this.svg.setAttribute("aria-label", say("map_of_units"));
    new ResizeObserver(() => figure.clientWidth !== this.width && requestAnimationFrame(() => this.draw())).observe(figure);
  }

  /** Each unit has `name`, `position`, its side's `place`, and maybe `out` and `targets`. `scale` is like "1 m". */
  show(units, scale) {
    Object.assign(this, { units, scale });
    this.figure.hidden = !units.length;
    this.draw();
  }

  draw() {
    const width = (this.width = this.figure.clientWidth);
    if (!width || !this.units.length) return;
    const [xs, ys] = [0, 1].map((axis) => this.units.map(({ position }) => position[axis]));
    const [across, up] = [xs, ys].map((all) => Math.max(...all) - Math.min(...all));
    const [midX, midY] = [xs, ys].map((all) => (Math.max(...all) + Math.min(...all)) / 2);
    const tallest = Math.min(300, width * 0.75);
    const zoom = Math.min((width - 3 * MARGIN) / (across || 1e-9), (tallest - 2 * MARGIN) / (up || 1e-9), 40);
    const height = Math.max(130, Math.round(up * zoom) + 2 * MARGIN);
    const x = (value) => width / 2 + (value - midX) * zoom;
    const y = (value) => height / 2 - (value - midY) * zoom;
    const step = roundStep(36 / zoom);
    const lines = (middle, size, line) => {
      const first = Math.ceil((middle - size / 2 / zoom) / step);
      return Array.from({ length: Math.ceil(size / zoom / step) }, (_, n) => line((first + n) * step)).join("");
    };
    const grid = lines(midX, width, (at) => `M${x(at)} 0v${height}`) + lines(midY, height, (at) => `M0 ${y(at)}h${width}`);
    const spots = new Map(this.units.map((unit) => [unit.name, { unit, x: x(unit.position[0]), y: y(unit.position[1]) }]));
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.replaceChildren(drawn("path", { class: "grid-lines", d: grid }), ...this.aims(spots), ...this.marks(spots));
    this.label([...spots.values()], width, height);
    const length = this.scale.replace("1", step.toLocaleString(language, { useGrouping: false }));
    this.figure.querySelector("figcaption").textContent = say("grid", { length });
  }

  aims(spots) {
    return [...spots.values()].flatMap((from) =>
      (from.unit.targets ?? []).map((name) => spots.get(name)).filter((to) => to && !to.unit.out).map((to) =>
        drawn("path", { class: `aim ${sideClass(from.unit.place)}`, d: `M${from.x} ${from.y}L${to.x} ${to.y}` })));
  }

  marks(spots) {
    return [...spots.values()].map(({ unit, x, y }) => {
      const look = { class: `${unit.out ? "fallen" : "mark"} ${sideClass(unit.place)}`, transform: `translate(${x} ${y})` };
      return drawn("path", { ...look, d: unit.out ? CROSS : SHAPES[unit.place % SHAPES.length] }, drawn("title", {}, unit.name));
    });
  }

  /** A name goes wherever it covers no other name or unit, and is left off a crowd that has no such place. */
  label(spots, width, height) {
    const taken = spots.map(({ x, y }) => ({ left: x - 7, right: x + 7, top: y - 7, bottom: y + 7 }));
    for (const { unit, x, y } of spots.slice(0, 80)) {
      const letters = [...unit.name];
      const name = letters.length > 20 ? `${letters.slice(0, 19).join("")}…` : unit.name;
      const up = unit.position[2];
      const text = drawn("text", { class: unit.out ? "out" : "" }, name, up ? ` ${up > 0 ? "↑" : "↓"}${Math.abs(up)}` : "");
      this.svg.append(text);
      const long = text.getComputedTextLength();
      const centred = Math.max(3, Math.min(width - long - 3, x - long / 2));
      const place = [[centred, y - 24], [centred, y + 9], [x + 11, y - 8], [x - 11 - long, y - 8], [centred, y + 24]]
        .map(([left, top]) => ({ left, top, right: left + long, bottom: top + 15 }))
        .find((box) => box.left > 0 && box.right < width && box.bottom < height && !taken.some((other) => overlap(box, other)));
      if (!place) {
        text.remove();
        continue;
      }
      taken.push(place);
      text.setAttribute("x", place.left);
      text.setAttribute("y", place.top + 12);
    }
  }
}
