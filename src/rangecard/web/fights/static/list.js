// The game master's first page: the fights in the data folder, and the ways to start one.

import { element, say } from "../page.js";
import { upload } from "../server.js";
import { attempt, part, takeFiles } from "./controls.js";
import { call, fightPage, forget, keepAsGameMaster, kept, pageAt, showTrouble } from "./link.js";

const trying = (work) => attempt(part("content"), part("trouble"), work);
const start = async (body) => location.assign(fightPage((await call("", { body })).name));

function row({ name, title, round, over, sides, error }) {
  if (error) return element("li", {}, element("a", { href: fightPage(name) }, element("strong", {}, name)), element("p", { class: "problem" }, error));
  const foes = sides.slice(0, 4).reduce((one, other) => say("versus", { one, other }));
  const about = element("span", { class: "aside" }, `${title} · ${foes}`);
  const stage = element("span", { class: over ? "badge" : "badge good" }, over ? say("is_over") : say("round", { round }));
  return element("li", {}, element("a", { class: "listed", href: fightPage(name) }, element("strong", {}, name), stage, about));
}

async function isWholeFight(file) {
  const opening = await file.slice(0, 200).text().catch(() => "");
  return /\.fight$/i.test(file.name) || opening.startsWith("SQLite format") || opening.includes('"rangecard-fight"');
}

/** A fight opens at once. Anything else goes to the roster's page, to be looked over first. */
async function bring(chosen) {
  const files = await Promise.all(chosen.map(upload));
  if (chosen.length === 1 && (await isWholeFight(chosen[0]))) return start({ from: files[0] });
  const read = await call("/rosters/read", { body: { files } });
  kept("sessionStorage", `rangecard.roster.${read.system}`, { brought: read });
  location.assign(pageAt(`/fights/new/${read.system}`));
}

async function list() {
  const { fights } = await call("");
  keepAsGameMaster();
  part("fights").replaceChildren(...fights.map(row));
  part("no-fights").hidden = fights.length > 0;
  for (const link of document.querySelectorAll("a[href^='/fights/new/']")) link.href = pageAt(link.pathname);
  part("content").hidden = false;
}

for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => trying(() => start({ example: button.dataset.example })));
}
takeFiles(part("files"), (files) => trying(() => bring(files)));
part("forget").addEventListener("click", () => {
  forget();
  location.replace("/fights");
});
// Going back shows the page as it was left, without the fight that was started since.
addEventListener("pageshow", (event) => event.persisted && list().catch(showTrouble));
list().catch(showTrouble);
