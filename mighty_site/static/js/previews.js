// Keeps a part of the page that htmx draws from a form's fields in agreement with them: after Back, which restores
// the fields alone, on a slow line, and with no signal.

const SOURCES = "select[hx-get], [hx-get]:is([hx-trigger*=change], [hx-trigger*=input])";
const FIELDS = "input, select, textarea";
const RETRY_MS = 3000;

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {{ type: string, name: string, value: string, checked: boolean }} Choice */

/** @type {WeakMap<EventTarget, number>} */
const changedAt = new WeakMap();
/** @type {WeakMap<Element, number>} */
const retries = new WeakMap();
/** @type {WeakMap<Element, Choice[]>} */
const lateChoices = new WeakMap();

/** @param {Element} element */
const fieldsOf = (element) =>
  /** @type {Field[]} */ (element.matches(FIELDS) ? [element] : [...element.querySelectorAll(FIELDS)]);
/** @param {{ type: string }} field */
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
/** @param {Element} source */
const refresh = (source) => htmx.ajax("GET", source.getAttribute("hx-get") ?? "", { source }).catch(() => {});
/** @param {Element | null} field */
const unfold = (field) => field?.closest("details")?.setAttribute("open", "");

/** @param {Field} field */
function differsFromThePage(field) {
  if (field instanceof HTMLSelectElement)
    return (
      field.selectedIndex !==
      Math.max(
        0,
        [...field.options].findIndex((option) => option.defaultSelected),
      )
    );
  return "checked" in field && isTicked(field)
    ? field.checked !== field.defaultChecked
    : field.value !== field.defaultValue;
}

/**
 * @param {`htmx:${string}`} name
 * @param {(source: HTMLElement, part: HTMLElement, event: HtmxEvent) => void} handle
 */
function onPreview(name, handle) {
  document.addEventListener(name, (event) => {
    const { requestConfig, target } = event.detail;
    if (requestConfig?.elt.matches(SOURCES)) handle(requestConfig.elt, target, event);
  });
}

document.addEventListener("change", ({ target, timeStamp }) => target && changedAt.set(target, timeStamp));

onPreview("htmx:beforeRequest", (source, part) => {
  clearTimeout(retries.get(source));
  part.setAttribute("aria-busy", "true");
});

onPreview("htmx:beforeSwap", (source, part, { detail }) => {
  if (!detail.shouldSwap) return;
  part.removeAttribute("aria-busy");
  delete part.dataset.outdated;
  // Copied now, since a new radio button unticks the old ones of its name as it enters the page.
  const late = fieldsOf(part).filter((field) => (changedAt.get(field) ?? 0) > (changedAt.get(source) ?? 0));
  lateChoices.set(
    part,
    late.map((field) => ({
      type: field.type,
      name: field.name,
      value: field.value,
      checked: field.matches(":checked"),
    })),
  );
});

for (const name of /** @type {const} */ (["htmx:sendError", "htmx:timeout", "htmx:responseError"])) {
  onPreview(name, (source, part) => {
    part.dataset.outdated = "";
    retries.set(source, setTimeout(refresh, RETRY_MS, source));
  });
}

// The answer knows nothing of what was chosen, in the part that it replaces, after the question was asked.
onPreview("htmx:afterSwap", (_source, old, { target: fresh }) => {
  if (old === fresh || !(fresh instanceof Element)) return;
  htmx.process(fresh);
  for (const { id } of old.querySelectorAll("details[id][open]")) unfold(document.getElementById(id));
  for (const field of lateChoices.get(old) ?? []) {
    const twin = fieldsOf(fresh).find(
      ({ name, value }) => name === field.name && (!isTicked(field) || value === field.value),
    );
    if (!twin) continue;
    Object.assign(twin, isTicked(field) ? { checked: field.checked } : { value: field.value });
    twin.dispatchEvent(new Event("change", { bubbles: true }));
  }
});

function catchUp() {
  for (const source of document.querySelectorAll(SOURCES)) {
    const restored = fieldsOf(source).filter(differsFromThePage);
    for (const field of restored.filter((field) => field !== source)) {
      changedAt.set(field, performance.now());
      unfold(field);
    }
    const part = source.getAttribute("hx-target");
    const wasCutOff = part && document.querySelector(part)?.hasAttribute("aria-busy");
    if (restored.length || wasCutOff) refresh(source);
  }
}

// Browsers restore the fields as late as the end of this event's task.
window.addEventListener("pageshow", () => setTimeout(catchUp));
