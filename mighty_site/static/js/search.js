// Finds a name by any part of it, by its initial consonants (ㄱㅁㅇ for 김민아), or while a syllable is half typed.

const INITIALS = [..."ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"];
const FINALS = "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ".split(" ");
// A keyboard joins two consonants that can end a syllable, even when they were meant as two initials.
const JOINED = { ㄳ: "ㄱㅅ", ㄵ: "ㄴㅈ", ㄶ: "ㄴㅎ", ㄺ: "ㄹㄱ", ㄻ: "ㄹㅁ", ㄼ: "ㄹㅂ", ㄽ: "ㄹㅅ", ㄾ: "ㄹㅌ", ㄿ: "ㄹㅍ", ㅀ: "ㄹㅎ", ㅄ: "ㅂㅅ" };

const letters = (text) => [...text.normalize("NFC").toLowerCase().replace(/\s/g, "").replace(/./gu, (one) => JOINED[one] ?? one)];

// The keys that were pressed, whichever syllable the keyboard put them in.
function keys(letter) {
  const parts = [...letter.normalize("NFD").replace(/[\u0300-\u036f]/g, "")];
  return parts.map((part) => INITIALS[part.charCodeAt(0) - 0x1100] ?? FINALS[part.charCodeAt(0) - 0x11a8] ?? part).join("");
}

export function matches(name, query) {
  const [have, wanted] = [letters(name).map(keys), letters(query).map(keys)];
  const fitsAt = (start) =>
    wanted.every((typed, index) =>
      index < wanted.length - 1
        ? have[start + index] === typed || have[start + index]?.[0] === typed
        : have.slice(start + index).join("").startsWith(typed),
    );
  return have.some((_, start) => fitsAt(start));
}
