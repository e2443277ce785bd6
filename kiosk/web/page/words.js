// gettext, with the messages that the kiosk put in this page. docs/engineering/words.md says how to write them.

export const given = JSON.parse(document.getElementById("given").textContent);
export const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const alphabet = new Intl.Collator(undefined, { numeric: true }); // the browser's own

// A gap may be filled with an element, such as a name. The sentence is then a fragment, and not a string.
function filled(sentence, details) {
  const parts = sentence.split(/\{(\w+)\}/).map((part, n) => (n % 2 ? details[part] : part));
  if (!parts.some((part) => part instanceof Node)) return parts.join("");
  const fragment = new DocumentFragment();
  fragment.append(...parts.filter((part) => part !== ""));
  return fragment;
}

const form = (key, number, english) => given.messages[key]?.[number] ?? english;

export const _ = (message, details = {}) => filled(form(message, 0, message), details);
export const pgettext = (context, message, details = {}) => filled(form(`${context}\u0004${message}`, 0, message), details);
export const ngettext = (one, many, count, details = {}) =>
  filled(form(one, plurals.select(count) === "one" ? 0 : 1, count === 1 ? one : many), { count, ...details });

export const turnsInWords = (count) => ngettext("{count} turn", "{count} turns", count);
export const byName = (a, b) => alphabet.compare(a.name, b.name);

// Whether a name has what was typed, whatever its accents: "lukasz" finds Łukasz.
export function hasLetters(name, typed) {
  const bare = { ł: "l", ø: "o", đ: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
  const plain = (text) => [...text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")].map((letter) => bare[letter] ?? letter).join("");
  return plain(name).includes(plain(typed.trim()));
}
