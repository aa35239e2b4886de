// Shortens the names at a table so that no two come out alike. Widths are those of `widthOf`.

import { widthOf } from "./words.js";

const TAIL = 3.5;

/**
 * @param {string[]} letters
 * @param {number} room
 */
function fitting(letters, room) {
  return letters
    .filter((letter) => {
      room -= widthOf(letter);
      return room >= 0;
    })
    .join("");
}

/**
 * @param {string[]} letters
 * @param {string} other
 */
function sharedLetters(letters, other) {
  const index = [...other].findIndex((letter, at) => letter !== letters[at]);
  return index < 0 ? [...other].length : index;
}

/**
 * A name wider than `room` loses its label, as in "Mina (21)", unless that tells two of these people apart.
 * @param {string[]} names
 */
export function withoutLabels(names, room = 0) {
  const bare = names.map((name) => name.replace(/(.) ?[(（[][^()（）[\]]+[)）\]]$/, "$1").trim());
  const keys = bare.map((name) => name.toLowerCase().replaceAll(" ", ""));
  const isAlone = keys.map((key) => keys.indexOf(key) === keys.lastIndexOf(key));
  return names.map((name, index) => (widthOf(name) > room && isAlone[index] ? bare[index] : name));
}

/**
 * @param {string[]} wholeNames
 * @param {number} room
 */
export function shortNames(wholeNames, room) {
  const names = withoutLabels(wholeNames, room);
  /** @type {(name: string, tail: string) => string} */
  const cut = (name, tail) =>
    widthOf(name) <= room ? name : `${fitting([...name], room - 1 - widthOf(tail))}…${tail}`;
  /** @type {(shown: string[], index: number) => string[]} */
  const rivals = (shown, index) => names.filter((_, other) => other !== index && shown[other] === shown[index]);

  /**
   * @param {string} name
   * @param {string[]} others
   */
  function whereItDiffers(name, others) {
    const shared = Math.max(...others.map((other) => sharedLetters([...name], other)));
    return fitting([...name].slice(shared - 1), TAIL);
  }

  let shown = names.map((name) => cut(name, ""));
  shown = names.map((name, index) =>
    rivals(shown, index).length ? cut(name, whereItDiffers(name, rivals(shown, index))) : shown[index],
  );
  return names.map((name, index) => (rivals(shown, index).length ? cut(name, `#${index + 1}`) : shown[index]));
}
