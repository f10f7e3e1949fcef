// Undo says what it would take back, and asks. Everybody is shown what it has done to their orders.

import { element, say } from "../page.js";
import { Refusal } from "../server.js";
import { attempt, Dialog } from "./controls.js";
import { byId } from "./elements.js";

/** @import { Board, FightPage, Foreseen, Given } from "./board.js" */

/** @param {string[]} lines */
const items = (lines) => lines.map((line) => element("li", {}, line));

export class Undoing {
  /**
   * What each of the dialog's buttons sends. Each holds the revision that its list was made for.
   * @type {Map<Element, object>}
   */
  offers = new Map();
  shown = "";
  notice = byId("refused", HTMLElement);

  /** @param {FightPage} fight */
  constructor(fight) {
    this.fight = fight;
    this.dialog = new Dialog("undoing", (pressed = document.body) => this.undo(pressed));
    const [undo, redo] = [byId("undo", HTMLElement), byId("redo", HTMLElement)];
    undo.addEventListener("click", () => attempt(undo, this.notice, () => this.ask()));
    redo.addEventListener("click", () =>
      attempt(redo, this.notice, () => fight.change("/redo", { revision: fight.board.revision })),
    );
  }

  async ask() {
    const last = await this.foresee({});
    const round = last.last_played;
    const whole = round ? await this.foresee({ round }) : null;
    const differs = whole && (whole.kept.length || String(whole.taken_back) !== String(last.taken_back));
    this.offer("undo-last", last, {});
    this.offer("undo-round", differs ? whole : null, { round });
    byId("undo-round-button", HTMLElement).textContent = say("undo_round", { round });
    this.dialog.open();
  }

  /**
   * @param {object} which
   * @returns {Promise<Foreseen>}
   */
  foresee(which) {
    return this.fight.view("/undo", { body: { ...which, dry_run: true } });
  }

  /**
   * @param {string} id
   * @param {Foreseen | null} foreseen
   * @param {object} which
   */
  offer(id, foreseen, which) {
    byId(id, HTMLElement).hidden = !foreseen;
    if (!foreseen) return;
    byId(`${id}-goes`, HTMLElement).replaceChildren(...items(foreseen.taken_back));
    byId(`${id}-stays`, HTMLElement).replaceChildren(...items(foreseen.kept));
    this.offers.set(byId(`${id}-button`, HTMLElement), { ...which, revision: foreseen.revision });
  }

  /** @param {Element} pressed */
  async undo(pressed) {
    const offered = this.offers.get(pressed);
    if (!offered) return;
    try {
      await this.fight.change("/undo", offered);
      this.dialog.close();
    } catch (refusal) {
      // Somebody has acted since the lists were made, so they are made again.
      if (refusal instanceof Refusal && "id" in refusal && refusal.id === "moved_on") await this.ask();
      throw refusal;
    }
  }

  /** @param {Board} board */
  show({ can_redo, game_master, kept_orders, lapsed_orders, stopped, units }) {
    byId("redo", HTMLElement).hidden = !(can_redo && game_master);
    const others = new Set(units.filter(({ own }) => !own).map(({ name }) => name));
    /** @param {Given[]} given */
    const ours = (given) => given.filter(({ unit }) => !others.has(unit ?? "")).map(({ text }) => text);
    const [lapsed, kept] = [[...ours(lapsed_orders), ...(stopped ? [stopped] : [])], ours(kept_orders)];
    if (JSON.stringify([lapsed, kept]) === this.shown) return;
    this.shown = JSON.stringify([lapsed, kept]);
    byId("after-undo", HTMLElement).replaceChildren(
      ...lapsed.map((text) => element("p", { class: "notice" }, text)),
      ...kept.map((text) => element("p", { class: "aside" }, text)),
    );
  }
}
