// A calculator page. It gathers what the user has given, asks the server, and shows what comes back.

import { keep, openingState, remember, remembered } from "./address.js";
import { Bringing, weaponOptions } from "./bringing.js";
import { Inputs } from "./forms.js";
import { HouseRules } from "./house-rules.js";
import { say } from "./page.js";
import { bringIntoView, onTakingOption, showAnswer, showBusy, showGist, showRefusal } from "./result.js";
import { ask, oneAtATime } from "./server.js";
import { Throws } from "./throws.js";

// Half-typed input is often wrong, so a refusal waits for a pause.
const PAUSE_MS = 450;
const SHEET_KEYS = { shooter: "sheet", character: "sheet", target: "target_sheet" };

const part = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { system, asks, roles, example, unshown } = JSON.parse(part("calculator").dataset.settings);

const { values: opening, rules: openingRules, arriving, ...units } = openingState(example, unshown);
const shot = new Inputs(part("shot"));
const options = new Map(all("[data-options]").map((box) => [box.dataset.options, { box, inputs: new Inputs(box) }]));
const rules = system && new HouseRules(part("house-rules"), openingRules, changed);
const throws = new Throws(rolled, refuse);
const update = oneAtATime(refresh);

// Figures from somebody's sheet that came in the address, and have no field on the page.
let carried = Object.fromEntries(Object.entries(opening).filter(([name]) => unshown.includes(name)));
let view = "odds";
let edition = 0; // Counts the changes, so that an answer to an older shot is never shown.
let oddsGist; // Unset until the shot as it stands has been answered.
let typedAt = -Infinity;

function body(kind) {
  const sent = { ...carried, ...shot.values, rules: rules?.value };
  for (const role of roles.filter((role) => units[role])) {
    sent[SHEET_KEYS[role]] = { name: `${role}.toml`, text: units[role].roster };
  }
  const { box, inputs } = options.get(kind) ?? {};
  const weapon = units.shooter?.weapons[units.shooter.chosen]?.weapon;
  if (weapon && !box?.querySelector("[data-compare] input").checked) sent.weapon = [weapon];
  return { ...sent, ...(kind === "card" ? cardKeys(inputs.values) : inputs?.values) };
}

function cardKeys({ rows = "range", rows_values, columns, columns_values, show }) {
  const sweeps = [[rows, rows_values], [columns, columns_values]].filter(([name]) => name);
  return { sweep: sweeps.map((parts) => parts.filter(Boolean).join("=")), show };
}

/** The server's view of the shot. It never settles in favour of a shot that has been changed since. */
async function viewOf(kind, more = {}) {
  const asked = edition;
  const outdated = () => asked !== edition;
  try {
    const answer = await ask(asks[kind], { body: { ...body(kind), ...more }, query: { format: "view" } });
    return outdated() ? null : answer;
  } catch (refusal) {
    if (outdated()) return null;
    throw refusal;
  }
}

async function refresh() {
  const asked = edition;
  if (!rolling()) showBusy(true);
  try {
    if (asks.figures) await assumeFigures();
    const odds = await viewOf("odds");
    if (!odds) return;
    save(hasSheets() ? odds.shot : null);
    mark(null);
    oddsGist = odds;
    if (view !== "roll") showGist(odds);
    if (view === "odds") showAnswer(odds);
  } catch (refusal) {
    if (asked !== edition) return;
    save();
    refuse(refusal, true);
  }
  // A card needs no range, so it may have an answer when the odds have none.
  if (options.has(view)) await viewOf(view).then((answer) => answer && showAnswer(answer), refuse);
  if (asked === edition && !rolling()) showBusy(false);
}

const rolling = () => view === "roll" || view === "throws";
const hasSheets = () => roles.some((role) => units[role]);

async function assumeFigures() {
  const { values } = hasSheets() ? await ask(asks.figures, { body: body() }) : { values: {} };
  shot.assume(values);
}

function save(whole) {
  const values = { ...carried, ...shot.values };
  keep({ values, rules: rules?.value, ...units }, whole ?? values);
}

/** Puts a refusal beside its field, and gives the words for it elsewhere. */
function mark(refusal) {
  const forms = [shot, ...[...options.values()].map(({ inputs }) => inputs)];
  const [field] = forms.map((inputs) => inputs.mark(refusal)).filter(Boolean);
  rules?.mark(refusal);
  return field ? say("in_field", { field: field.label.textContent.trim(), problem: refusal.problem }) : unplaced(refusal);
}

/** The API's key would mean nothing to someone who chose the rows and columns from lists. */
const unplaced = (refusal) => (refusal?.field === "sweep" ? refusal.problem : refusal?.message);

function refuse(refusal, ofOdds = false) {
  const asked = edition;
  const show = () => {
    if (asked !== edition) return;
    const message = mark(refusal);
    if (ofOdds && view !== "roll") showGist({ headline: message, figures: [] }, refusal.id === "missing" ? "waiting" : "refused");
    if (!ofOdds || view === "odds") showRefusal(ofOdds && message !== refusal.message ? "" : message);
  };
  const waiting = typedAt + PAUSE_MS - performance.now();
  if (waiting > 0) setTimeout(show, waiting);
  else show();
}

function changed() {
  oddsGist = undefined;
  choose(options.has(view) ? view : "odds");
  return update();
}

function choose(chosen) {
  edition += 1;
  view = chosen;
  throws.stop();
  for (const button of all("[data-view]")) button.setAttribute("aria-pressed", button.dataset.view === view);
  for (const [kind, { box }] of options) box.hidden = kind !== view;
}

async function rolled(dice) {
  const answer = await viewOf("roll", { ...dice, ...(asks.roll === asks.odds && { roll: true }) });
  if (!answer) return;
  showGist(answer);
  showAnswer(answer, true);
}

async function open(chosen) {
  const other = chosen !== view;
  choose(chosen);
  typedAt = -Infinity;
  if (other || chosen === "throws") showAnswer(null);
  if (oddsGist && chosen !== "roll") showGist(oddsGist);
  bringIntoView();
  const asked = edition;
  if (rolling() && !oddsGist) update();
  showBusy(true);
  if (chosen === "roll") await rolled({}).catch(refuse);
  else await (chosen === "throws" ? throws.start() : update());
  if (asked !== edition) return;
  showBusy(false);
  bringIntoView();
}

function showUnits() {
  for (const box of all("[data-role]")) {
    const unit = units[box.dataset.role];
    box.hidden = !unit;
    box.querySelector("strong").textContent = unit?.name ?? "";
    const select = box.querySelector("select");
    if (!select || !unit) continue;
    select.replaceChildren(...weaponOptions(unit.weapons));
    Object.assign(select, { value: unit.chosen, hidden: !unit.weapons.length });
  }
  for (const tick of all("[data-compare]")) tick.hidden = !(units.shooter?.weapons.length > 1);
}

/** What was typed would override a new unit's figures, and the example's figures are nobody's. */
async function bring(role, unit) {
  units[role] = unit;
  dropCarried();
  showUnits();
  const without = (unwanted) => Object.fromEntries(Object.entries(shot.values).filter((entry) => !unwanted(...entry)));
  // No sheet gives a range, nor says which test to make.
  const stays = (name) => name === "range" || (role === "character" && shot.fields.get(name).required);
  shot.values = without((name, value) => !stays(name) && `${value}` === `${example[name]}`);
  if (asks.figures) {
    const others = Object.values(SHEET_KEYS).filter((key) => key !== SHEET_KEYS[role]);
    const alone = { ...body(), ...Object.fromEntries([...others, ...(role === "target" ? ["weapon"] : [])].map((key) => [key])) };
    const { values } = await ask(asks.figures, { body: alone }).catch(() => ({ values: {} }));
    shot.values = without((name) => name in values && name !== "bonus");
  }
  return changed();
}

function dropCarried() {
  carried = {};
  part("strays").textContent = "";
}

function use(role, unit, unitsSystem) {
  if (unitsSystem === system) return bring(role, unit);
  const path = `/${unitsSystem}`;
  remember(path, { ...remembered(path), arriving: { role: role === "target" ? role : "shooter", unit } });
  location.assign(path);
}

for (const { root } of [shot, ...[...options.values()].map(({ inputs }) => inputs)]) {
  root.addEventListener("input", () => {
    typedAt = performance.now();
    changed();
  });
}
for (const tick of all("[data-compare]")) tick.addEventListener("change", changed);
for (const button of all("[data-view]")) button.addEventListener("click", () => open(button.dataset.view));
for (const box of all("[data-role]")) {
  box.querySelector("button").addEventListener("click", () => {
    delete units[box.dataset.role];
    showUnits();
    part("bring").focus();
    changed();
  });
  box.querySelector("select")?.addEventListener("change", ({ target }) => {
    units.shooter.chosen = Number(target.value);
    changed();
  });
}
part("explain").addEventListener("click", ({ target }) => {
  target.setAttribute("aria-pressed", part("calculator").classList.toggle("explained"));
});
part("clear").addEventListener("click", () => {
  shot.values = {};
  dropCarried();
  shot.root.querySelector("input, select").focus();
  changed();
});
onTakingOption(({ weapon, ...changes }) => {
  if (weapon) units.shooter.chosen = units.shooter.weapons.findIndex((each) => each.weapon === weapon);
  shot.values = { ...shot.values, ...changes };
  showUnits();
  open("odds");
});
if (roles.length) new Bringing(system, () => rules.value, use);

shot.values = opening;
const strays = Object.keys(opening).filter((name) => !shot.fields.has(name) && !(name in carried));
const news = { strays, unshown: Object.keys(carried) };
const lines = Object.entries(news).map(([id, keys]) => (keys.length ? say(id, { keys: keys.join(", ") }) : ""));
part("strays").textContent = lines.join(" ").trim();
document.querySelector(".tables [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
showUnits();
if (arriving) bring(arriving.role, arriving.unit);
else changed();
