// What the fight is waiting for, and the buttons that move it on.

import { element, language, say } from "../page.js";
import { attempt, button, part } from "./controls.js";

const NAMED = 6;
/** A button that has just been pressed may stand for the next round by the time that a second tap lands. */
const DOUBLE_TAP_MS = 600;

function named(names) {
  const first = names.slice(0, NAMED).join(language === "ja" ? "、" : ", ");
  return names.length > NAMED ? say("and_more", { names: first, number: names.length - NAMED }) : first;
}

export class Turn {
  constructor(fight) {
    this.fight = fight;
  }

  once(work) {
    const panel = part("moves").parentElement;
    return attempt(panel, part("refused"), async () => {
      const rested = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
      const presses = [part("moves")];
      for (const each of presses) each.setAttribute("aria-disabled", true);
      await work().finally(() => rested.then(() => presses.forEach((each) => each.removeAttribute("aria-disabled"))));
    });
  }

  show(board) {
    const [headline, ...rest] = this.lines(board);
    const moves = this.moves(board);
    const shown = JSON.stringify([headline, rest, board.round, moves.map(([text]) => text)]);
    if (shown === this.shown) return;
    this.shown = shown;
    const hadFocus = part("moves").contains(document.activeElement);
    part("headline").textContent = headline;
    part("standing").replaceChildren(...rest.map((line) => element("p", {}, line)));
    part("moves").replaceChildren(...moves.map(([text, pressed], place) => button(text, pressed, place ? "" : "primary")));
    if (hadFocus) part("moves").firstElementChild?.focus({ preventScroll: true });
  }

  lines({ asked, awaited_roll, awaiting, game_master, over, pace, standing, units }) {
    if (awaited_roll) return [say(awaited_roll.may_type ? "roll_now" : "waiting_for_roll", { draw: awaited_roll.label })];
    if (asked) {
      const isOurs = units.some(({ name, own }) => own && name === asked.defender);
      return [say("is_attacking", asked), say(isOurs ? "how_to_defend" : "waiting_for_answer", asked)];
    }
    const turn = standing.toReversed();
    if (over || pace === "by_unit") return turn;
    const orders = awaiting.length ? say("no_orders_from", { units: named(awaiting) }) : say("orders_are_in");
    if (game_master) return [...turn, orders];
    const due = units.filter(({ own, due }) => own && due);
    if (!due.length) return turn.length ? [...turn, say("wait_for_turn")] : [orders];
    return [say(due.every(({ ordered }) => ordered) ? "wait_for_others" : "give_orders"), orders];
  }

  /** Each as its text and what it does. The first is the usual one. */
  moves({ asked, awaited_roll, game_master, over, pace, round, units }) {
    const play = (route, body) => () => this.once(() => this.fight.play(route, body));
    if (over || awaited_roll) return [];
    if (asked) {
      const answers = units.some(({ name, own }) => own && name === asked.defender) ? asked.answers : [];
      return answers.map(({ id, name }) => [name, () => play("/defend", { unit: asked.defender, answer: id, revision: this.fight.board.revision })()]);
    }
    const next = units.find(({ due }) => due);
    if (pace === "by_unit") {
      const take = [say("take_turn", { unit: next?.name }), () => this.fight.ordering.open(next.id)];
      return [...(next?.own ? [take] : []), ...(game_master ? [[say("resolve_rest"), play("/resolve", { round })]] : [])];
    }
    if (!game_master) return [];
    if (pace === "by_side" && next) return [[say("resolve_side", next), play("/resolve", { round, side: next.side })]];
    return [[say("resolve_round", { round }), play("/resolve", { round })]];
  }
}
