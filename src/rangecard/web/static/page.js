// What every page has: its phrases, a line of news, and the language switcher.

const spoken = JSON.parse(document.body.dataset.spoken);

export const language = document.documentElement.lang;

/** A phrase that the page was given as `spoken`, with its {gaps} filled. */
export function say(id, gaps = {}) {
  return spoken[id].replace(/\{(\w+)\}/g, (_, name) => gaps[name]);
}

/** An element with these attributes and children. A string among the children stays text. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

let toastTimer;

/** Shows a line for a few seconds, and has a screen reader say it. */
export function toast(text) {
  const line = document.getElementById("toast");
  line.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => line.replaceChildren(), 2000 + 50 * text.length);
}

// Reloading in place keeps the shot, the files that were brought, and the secret part of a link.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const address = new URL(location);
    address.searchParams.set("lang", link.lang);
    history.replaceState(history.state, "", address);
    location.reload();
  });
}

// Following the link would replace what comes after the # in a secret link.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
