// The folds beside a fight: players' links, words for the dice, and downloads.

import { copy } from "../clipboard.js";
import { element, language, say, toast } from "../page.js";
import { Dialog, attempt, button, onSubmit, part } from "./controls.js";
import { call, fetched } from "./link.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const QUIET_ZONE = 3;
const noticeIn = (fold) => fold.querySelector(".notice");

export class Tools {
  constructor(fight) {
    this.fight = fight;
    this.made = new Dialog("new-link", () => copy(this.made.find("input").value));
    this.made.box.addEventListener("close", () => (this.made.find("input").value = ""));
    onSubmit(part("links").querySelector("form"), noticeIn(part("links")), () => this.makeLink());
    onSubmit(part("fair-dice").querySelector("form"), noticeIn(part("fair-dice")), async () => {
      await fight.change("/word", { word: part("word").value });
      part("word").value = "";
    });
    part("copy-commitment").addEventListener("click", () => copy(part("commitment").textContent));
    for (const each of part("downloads").querySelectorAll("button")) {
      each.addEventListener("click", () => attempt(each, noticeIn(part("downloads")), () => this.download(each.dataset.download)));
    }
  }

  async show({ commitment, words, units, game_master }) {
    part("commitment").textContent = commitment;
    part("words").textContent = words.length ? say("words_so_far", { words: words.join(" · ") }) : "";
    part("fair-dice").querySelector(".count").textContent = words.length || "";
    const sides = [...new Set(units.map(({ side }) => side))];
    if (!game_master || JSON.stringify(sides) === this.sides) return;
    part("link-side").replaceChildren(...sides.map((side) => new Option(side, side)));
    this.sides = JSON.stringify(sides);
    await this.trying(async () => this.showLinks(await call(`${this.fight.path}/links`)));
  }

  trying(work) {
    return attempt(part("links").querySelector("ul"), noticeIn(part("links")), work);
  }

  showLinks({ links }) {
    const row = ({ id, side, label, made }) => {
      const whose = label ? `${side} · ${label}` : side;
      const when = new Date(made).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
      const about = element("span", {}, element("strong", {}, whose), " ", element("span", { class: "aside" }, when));
      return element("li", { class: "row spread" }, about, button(say("revoke"), () => this.revoke(id), "small danger", whose));
    };
    part("links").querySelector("ul").replaceChildren(...links.map(row));
    part("links").querySelector(".count").textContent = links.length || "";
  }

  async makeLink() {
    const body = { side: part("link-side").value, label: part("link-label").value.trim() || undefined };
    const { url, side, code } = await this.fight.view("/links", { body });
    const size = code.length + 2 * QUIET_ZONE;
    const dark = code.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
    this.made.find("svg").setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
    this.made.find("path").setAttribute("d", dark.join(""));
    this.made.find("input").value = url;
    part("local-link").hidden = !LOOPBACK.test(new URL(url).hostname);
    part("link-label").value = "";
    this.made.open(say("link_for", { side }));
    this.showLinks(await call(`${this.fight.path}/links`));
  }

  revoke(id) {
    return this.trying(async () => {
      this.showLinks(await call(`${this.fight.path}/links/${id}`, { method: "DELETE" }));
      part("link-side").focus();
      toast(say("revoked"));
    });
  }

  async download(route) {
    const response = await fetched(`${this.fight.path}/${route}`);
    const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
