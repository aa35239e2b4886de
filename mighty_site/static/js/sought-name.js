// The name that this phone last looked for in this tournament. A browser may refuse storage; nothing is then kept.

const KEY = `seat:${location.pathname.split("/", 3).join("/")}/`;

export function soughtName() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name */
export function keepSoughtName(name) {
  try {
    localStorage.setItem(KEY, name);
  } catch {
    // The search still works.
  }
}
