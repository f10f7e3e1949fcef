// Real dice, roll by roll. The server keeps nothing: each request repeats the throws so far.

import { element, say } from "./page.js";

const form = document.getElementById("throws");
const input = document.getElementById("throw");
const problem = document.getElementById("throw-problem");
const takeBack = document.getElementById("take-back");

export class Throws {
  /** `roll(options)` asks the server and shows the result, or throws its Refusal. `refused` shows any other. */
  constructor(roll, refused) {
    Object.assign(this, { roll, refused, made: [], waiting: false });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.send([...this.made, { label: this.needed.label, faces: input.value }]);
    });
    takeBack.addEventListener("click", () => this.send(this.made.slice(0, -1)));
    document.getElementById("roll-rest").addEventListener("click", () => this.send(this.made, { roll_rest: true }));
  }

  start() {
    this.stop();
    return this.send([]);
  }

  stop() {
    form.hidden = true;
    this.waiting = false;
  }

  async send(made, options = {}) {
    if (this.waiting) return;
    this.waiting = true;
    try {
      await this.roll({ throws: made.map(({ faces }) => faces), ...options });
      form.hidden = true;
    } catch (refusal) {
      if (refusal.needed) this.askFor(refusal.needed, made);
      else if (form.hidden) this.refused(refusal);
      else this.mark(refusal.problem);
    } finally {
      this.waiting = false;
    }
  }

  askFor(needed, made) {
    Object.assign(this, { needed, made });
    const lines = made.map(({ label, faces }) => element("li", {}, `${label}: `, element("strong", {}, faces)));
    form.querySelector("ol").replaceChildren(...lines);
    form.querySelector("label").textContent = say("next_roll", { draw: needed.label });
    const hint = needed.number === 1 ? "type_face" : needed.total_will_do ? "type_faces_or_total" : "type_faces";
    document.getElementById("throw-hint").textContent = say(hint);
    // A number pad has no space bar.
    input.inputMode = needed.number === 1 ? "numeric" : "text";
    input.value = "";
    takeBack.disabled = !made.length;
    form.hidden = false;
    this.mark("");
  }

  mark(text) {
    problem.textContent = text;
    input.setAttribute("aria-invalid", Boolean(text));
    input.focus();
    input.select();
  }
}
