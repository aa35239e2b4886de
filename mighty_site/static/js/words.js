// Translation, and numbers as people write them.

const catalogue = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

const filled = (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const t = (sentence, values) => filled(catalogue[sentence] ?? sentence, values);

// Korean has one form for any count.
export function tn(one, many, n, values) {
  return filled(catalogue[one]?.[0] ?? (n === 1 ? one : many), { n, ...values });
}

export function signed(number, places = 0) {
  const digits = Math.abs(number).toFixed(places);
  return Number(digits) ? (number > 0 ? "+" : "−") + digits : digits;
}

// In Latin letters, roughly.
export const widthOf = (text) => [...String(text)].reduce((width, letter) => width + (letter < "\u1100" ? 1 : 1.7), 0);

export const tone = (number) => (number > 0 ? "up" : number < 0 ? "down" : null);
