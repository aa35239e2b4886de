// Builds and updates elements. Text only ever enters a page as a text node, so a name can never become markup.

export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

const shown = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

export const classes = (...names) => names.filter(Boolean).join(" ") || null;

const HANDLERS = ["onclick", "oninput", "onsubmit"];

// Keeps the elements that are there, so that an update between touch and release loses neither the tap nor the focus.
export function show(parent, ...children) {
  const wanted = [...h("div", null, children).childNodes];
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) old.data === node.data || (old.data = node.data);
    else update(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const handler of HANDLERS) old[handler] = fresh[handler];
  const drawsItself = old.localName.includes("-");
  if (!drawsItself) show(old, [...fresh.childNodes]);
}

export const link = (label, onclick, more) => h("button", { type: "button", class: "link", onclick, ...more }, label);
export const button = (label, onclick, more) => h("button", { type: "button", class: "button", onclick, ...more }, label);
export const mainButton = (label, onclick, more) => button(label, onclick, { class: "main", ...more });

let toastTimer;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 3500);
}
