// Real dice, roll by roll. Nothing is stored until the last is in: each request repeats the throws so far.

import { element, say } from "../page.js";
import { Dialog, part } from "./controls.js";

export class RealDice {
  constructor() {
    const again = (made) => this.send(made).catch((refusal) => this.refused(refusal));
    this.dialog = new Dialog("throwing", () => again([...this.made, { label: this.needed.label, faces: part("throw").value }]));
    this.dialog.box.addEventListener("close", () => this.finish(false));
    part("take-back").addEventListener("click", () => again(this.made.slice(0, -1)));
  }

  /** `play(throws)` asks the server. This gives true once the turn is played, and false if it is called off. */
  ask(play) {
    return new Promise((finish, fail) => {
      Object.assign(this, { play, finish });
      this.send([]).catch(fail);
    });
  }

  async send(made) {
    try {
      await this.play(made.map(({ faces }) => faces));
      this.finish(true);
      this.dialog.close();
    } catch (refusal) {
      if (!refusal.needed) throw refusal;
      this.askFor(refusal.needed, made);
    }
  }

  askFor(needed, made) {
    Object.assign(this, { needed, made });
    const lines = made.map(({ label, faces }) => element("li", {}, `${label}: `, element("strong", {}, faces)));
    this.dialog.find("ol").replaceChildren(...lines);
    this.dialog.find("label").textContent = say("roll_now", { draw: needed.label });
    part("throw-hint").textContent = say(needed.number === 1 ? "one_face" : needed.total_will_do ? "faces_or_total" : "faces");
    // A number pad has no space bar.
    Object.assign(part("throw"), { value: "", inputMode: needed.number === 1 ? "numeric" : "text" });
    part("take-back").disabled = !made.length;
    this.dialog.open();
    lines.at(-1)?.scrollIntoView({ block: "nearest" });
    part("throw").focus();
  }

  refused({ problem }) {
    this.dialog.notice.textContent = problem;
    part("throw").select();
  }
}
