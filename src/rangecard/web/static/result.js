// Shows answers: the gist that stays in view, and the whole answer with its copy buttons.

import { copy } from "./clipboard.js";
import { element } from "./page.js";
import { printOnOneSheet } from "./printing.js";

const part = (id) => document.getElementById(id);
const [glance, panel, answer, copying, taking] = ["glance", "result", "answer", "copying", "taking"].map(part);
let copies = {};
let options = [];

/** `take` is given the changes to the shot that make the option which the user picks from advice. */
export function onTakingOption(take) {
  const picked = () => options[taking.querySelector("select").selectedIndex];
  taking.querySelector("button").addEventListener("click", () => take(picked().changes));
}

export function showGist({ headline, figures }, mood = "answered") {
  part("headline").textContent = headline ?? "";
  const pair = ({ label, value }) => element("div", {}, element("dt", {}, label), element("dd", {}, value));
  part("figures").replaceChildren(...figures.map(pair));
  glance.dataset.mood = mood;
}

/** The server has escaped every name in `view.html`. With no view, the panel is emptied. */
export function showAnswer(view, rolled = false) {
  answer.innerHTML = view?.html ?? "";
  answer.inert = false;
  // Two rolls may come out the same, and the second must still be seen to have happened.
  if (rolled && !matchMedia("(prefers-reduced-motion)").matches) part("figures").animate({ opacity: [0, 1] }, 350);
  // The page's title and the gist have said these already. Paper has neither.
  const said = [document.querySelector("h1"), part("headline")].map((line) => line.textContent);
  for (const line of answer.querySelectorAll("h2, .strong")) line.classList.toggle("said", said.includes(line.textContent));
  part("refusal").textContent = "";
  copies = view?.copies ?? {};
  options = view?.options ?? [];
  taking.hidden = !options.length;
  taking.querySelector("select").replaceChildren(...options.map(({ name }) => new Option(name)));
  copying.hidden = !view;
  const omits = view?.bcdice_omits ?? [];
  part("bcdice-omits").hidden = !omits.length;
  part("bcdice-omits").querySelector("span").textContent = omits.join("\n");
  for (const button of copying.querySelectorAll("[data-copy]")) {
    button.hidden = !(button.dataset.copy in copies || button.dataset.copy === "link");
  }
}

/** The last answer stays, greyed, so that the page does not jump about while a slip is mended. */
export function showRefusal(message) {
  answer.inert = copying.hidden = taking.hidden = true;
  part("refusal").textContent = message;
}

export function showBusy(busy) {
  panel.setAttribute("aria-busy", busy);
}

/** On a phone the answer is below the form. */
export function bringIntoView() {
  const top = panel.getBoundingClientRect().top;
  const below = glance.getBoundingClientRect().bottom;
  if (top > below + 40 || top < 0) panel.scrollIntoView({ block: "start" });
  if (!panel.contains(document.activeElement) && top > below + 40) panel.focus({ preventScroll: true });
}

for (const button of copying.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => copy(copies[button.dataset.copy] ?? location.href));
}
part("print").addEventListener("click", () => print());
printOnOneSheet(answer);

// Whatever is scrolled to, or given the focus, must not end up under the gist.
new ResizeObserver(() => document.documentElement.style.setProperty("--glance", `${glance.offsetHeight}px`)).observe(glance);
