// Copying: any button with `data-copy`, and <game-summary>, which offers a finished game to a group chat.

import { button, h, toast } from "./dom.js";
import { signed, t, tn } from "./words.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API.
    const field = document.body.appendChild(h("textarea", { class: "unseen", readonly: true }, text));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) return prompt(t("Copy this:"), text);
  }
  toast(t("Copied."));
}

document.addEventListener("click", (event) => {
  const source = event.target.closest("[data-copy]");
  if (source) copy(source.dataset.copy);
});

class GameSummary extends HTMLElement {
  static observedAttributes = ["data-standings", "data-deals", "data-url"];

  attributeChangedCallback() {
    const { standings = "[]", deals, url } = this.dataset;
    const lines = [
      tn("Mighty, %(n)s deal", "Mighty, %(n)s deals", Number(deals)),
      ...JSON.parse(standings).map(({ rank, name, total }) => `${rank}. ${name} ${signed(total)}`),
      url,
    ];
    const text = lines.filter(Boolean).join("\n");
    this.replaceChildren(button(t("Copy the result for a chat"), null, { "data-copy": text }));
  }
}

customElements.define("game-summary", GameSummary);
