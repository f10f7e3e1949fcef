// Where a calculator keeps its state: {values, rules, shooter, target, character}.
// The address holds the shot in full, for sharing. The browser also keeps which part of it came from files.

const storageKey = (path) => `rangecard ${path}`;

/** What this browser last had on a page, or null. */
export function remembered(path) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(path)));
  } catch {
    return null;
  }
}

export function remember(path, state) {
  try {
    localStorage.setItem(storageKey(path), JSON.stringify(state));
  } catch {
    // Storage is full or turned off. The page works without it.
  }
}

/** The state to open with: that before a reload, the address's, the last visit's, or the example. */
export function openingState(example, unshown) {
  if (history.state?.values) return history.state;
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  const keyOf = (name) => name.toLowerCase().replaceAll("-", "_");
  const given = (name) => {
    const values = query.getAll(name).map((text) => (unshown.includes(name) ? parsed(text) : text));
    return values.length > 1 ? values : values[0];
  };
  const { rules, ...values } = Object.fromEntries([...query.keys()].map((name) => [keyOf(name), given(name)]));
  const last = remembered(location.pathname);
  if (Object.keys(values).length) {
    // A group's house rules also hold for the links that its players send each other.
    return { values, rules: rules ?? (last?.rules?.name ? last.rules : undefined) };
  }
  const inUse = last?.values && (Object.keys(last.values).length || last.shooter || last.character);
  return { ...last, values: inUse ? last.values : example, rules: rules ?? last?.rules };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** `shot` is every figure of the shot, those from files included. */
export function keep(state, shot) {
  const query = new URLSearchParams();
  const rules = typeof state.rules === "string" ? { rules: state.rules } : {};
  for (const [name, value] of Object.entries({ ...shot, ...rules })) {
    for (const one of [value ?? []].flat()) query.append(name, typeof one === "object" ? JSON.stringify(one) : one);
  }
  remember(location.pathname, state);
  try {
    history.replaceState(state, "", location.pathname + `?${query}`.replace(/\?$/, ""));
  } catch {
    // Safari allows only so many changes a minute. The next one will catch up.
  }
}
