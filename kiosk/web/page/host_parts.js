// What the parts of the host's page share: the way to the kiosk, and a few controls.
import { button, byId, make, name } from "./parts.js";
import { post } from "./post.js";

const REFUSAL_MS = 8000;
let hear = () => {};
let refusalTimer;

// `hearer` is given every answer, as any may tell how things stand now.
export const onAnswer = (hearer) => (hear = hearer);

export function say(words) {
  byId("refusal").textContent = words ?? "";
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (byId("refusal").textContent = ""), REFUSAL_MS);
}

// Gives the kiosk's answer, or null once its refusal is shown.
export async function send(command, fields = {}) {
  const answer = await post(`/api/host/${command}`, fields);
  hear(answer);
  say(answer.refusal);
  return answer.refusal ? null : answer;
}

export const act = (label, command, fields, style = "quiet") => button(label, () => send(command, fields), style);
export const grave = (label, question, command, fields) => button(label, () => confirm(question) && send(command, fields), "danger");
export const row = (...children) => make("div", "row", ...children);
export const about = (who, note) => make("div", "about", name(who), note ? make("small", "", note) : null);

export function tick(isTicked, onChange, ...label) {
  const box = Object.assign(make("input", ""), { type: "checkbox", checked: isTicked });
  box.addEventListener("change", () => onChange(box.checked));
  return make("label", "tick", box, ...label);
}

// Each choice is a value and its label. `onChange` is given the value.
export function select(label, choices, chosen, onChange = () => {}) {
  const options = choices.map(([value, text]) => Object.assign(make("option", "", text), { selected: value === chosen }));
  const element = make("select", "", ...options);
  element.setAttribute("aria-label", label);
  element.addEventListener("change", () => onChange(choices[element.selectedIndex][0]));
  return element;
}
