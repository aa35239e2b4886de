// <round-clock data-ends="2026-03-07T14:35:00+09:00"> counts down, and then counts the overtime.

import { isFindingTheTime, serverNow } from "./server-time.js";

const two = (number) => String(number).padStart(2, "0");

export function clockFace(secondsLeft) {
  const seconds = Math.abs(secondsLeft);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${secondsLeft < 0 ? "+" : ""}${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

class RoundClock extends HTMLElement {
  static observedAttributes = ["data-ends"];

  connectedCallback() {
    this.setAttribute("role", "timer");
    this.timer = setInterval(() => this.tick(), 250);
    this.tick();
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  attributeChangedCallback() {
    if (this.isConnected) this.tick();
  }

  tick() {
    const left = Math.ceil((Date.parse(this.dataset.ends) - serverNow()) / 1000);
    if (isFindingTheTime()) return;
    const face = Number.isNaN(left) ? "" : clockFace(left);
    if (this.textContent !== face) this.textContent = face;
    this.classList.toggle("down", left < 0);
  }
}

customElements.define("round-clock", RoundClock);
