// <score-chart data-series='[{"name": …, "values": […]}]'>: running totals, each line named at its end.

import { svg } from "./dom.js";
import { shortNames } from "./names.js";
import { t } from "./words.js";

const WIDTH = 326;
const PLOT = 258;
const MARGIN = 9;
const LABEL_HEIGHT = 13;
const LABEL_LETTERS = 9;

class ScoreChart extends HTMLElement {
  static observedAttributes = ["data-series"];

  attributeChangedCallback() {
    const series = JSON.parse(this.dataset.series);
    const height = Math.max(140, series.length * LABEL_HEIGHT + 2 * MARGIN);
    const values = series.flatMap((line) => line.values);
    const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
    const steps = Math.max(1, ...series.map((line) => line.values.length - 1));
    const x = (step) => 4 + (step * (PLOT - 8)) / steps;
    const y = (value) => MARGIN + ((high - value) * (height - 2 * MARGIN)) / (high - low);
    const labels = spread(series.map((line) => y(line.values.at(-1))), height - MARGIN);
    const names = shortNames(series.map((line) => line.name), LABEL_LETTERS);

    const lines = series.map((line, index) =>
      svg(
        "g",
        { class: `series-${index % 5} ${index < 5 ? "" : "dashed"}` },
        svg("polyline", { points: line.values.map((value, step) => `${x(step)},${y(value)}`).join(" ") }),
        svg("text", { x: PLOT + 2, y: labels[index] + 4 }, names[index]),
      ),
    );
    const attributes = { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": t("Chart of the running totals") };
    this.replaceChildren(svg("svg", attributes, svg("path", { d: `M0 ${y(0)}H${PLOT}` }), lines));
  }
}

// Moves labels apart: down from the top, then back up from the bottom edge.
function spread(wanted, bottom) {
  const places = [...wanted];
  const order = [...wanted.keys()].sort((one, other) => wanted[one] - wanted[other]);
  order.reduce((above, index) => (places[index] = Math.max(places[index], above + LABEL_HEIGHT)), -Infinity);
  order.reduceRight((below, index) => (places[index] = Math.min(places[index], below - LABEL_HEIGHT)), bottom + LABEL_HEIGHT);
  return places;
}

customElements.define("score-chart", ScoreChart);
