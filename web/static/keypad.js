// Collects one face for each die that is due, and sends them as a throw with the last.

import { keyOf } from "./keys.js";
import { send } from "./send.js";

// By roll, so that what is half typed is still there when a roll gets the tray back.
const typedFor = new Map();
let pad = null;
let firstDigit = ""; // of a d12 or d20, from the keyboard

const typed = () => typedFor.get(pad.roll).faces;
const reserve = (reserved) => send("reserve", { roll: pad.roll, reserved });

export function drawKeypad() {
  const element = document.querySelector("[data-keypad]");
  pad = element && JSON.parse(element.dataset.keypad);
  if (!pad || !typedFor.has(pad.roll)) firstDigit = "";
  if (!pad) return;
  const was = typedFor.get(pad.roll);
  const kept = was && was.has === pad.has ? was.faces : [];
  const firstWrong = kept.findIndex((_, at) => was.due[at] !== pad.due[at]);
  typedFor.set(pad.roll, { ...pad, faces: firstWrong < 0 ? kept : kept.slice(0, firstWrong) });
  const next = pad.due[Math.min(typed().length, pad.due.length - 1)];
  for (const keys of element.querySelectorAll("[data-kind]")) keys.hidden = keys.dataset.kind !== next;
  const shown = firstDigit ? [...typed(), `${firstDigit}_`] : typed();
  element.querySelector("output").textContent = pad.due.map((_, at) => (at in shown ? shown[at] : "·")).join(" ");
}

async function enter() {
  const entry = typedFor.get(pad.roll);
  const faces = entry.faces.splice(0);
  const thrown = { dice: faces.map((face, at) => ({ kind: pad.due[at], face })), source: "keypad" };
  if (faces.length && !(await send("throw", { roll: pad.roll, thrown }))) {
    typedFor.set(entry.roll, { ...entry, faces });
    drawKeypad();
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-keypad] input[type=file]")) reserve(true);
  const key = target.closest("[data-keypad] [data-face]");
  if (!key) return;
  const { face } = key.dataset;
  const had = typed().length;
  firstDigit = "";
  if (face === "back") typed().pop();
  else if (face !== "enter" && had < pad.due.length) typed().push(Number(face));
  if (face === "enter" || (face !== "back" && typed().length === pad.due.length)) enter();
  else if (!had !== !typed().length) reserve(typed().length > 0);
  drawKeypad();
});

// A 1 may become a 17, so it waits for the next digit, or for Enter or the space bar.
document.addEventListener("keydown", (event) => {
  const keys = document.querySelector("[data-two-digits]:not([hidden])");
  if (!keys || event.target.closest("input, select, textarea, .menu") || event.ctrlKey || event.metaKey) return;
  const isDigit = /^[0-9]$/.test(keyOf(event));
  if (!isDigit && !(firstDigit && ["Enter", " ", "Backspace"].includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  const digits = event.key === "Backspace" ? "" : firstDigit + (isDigit ? keyOf(event) : "");
  const fitting = digits ? [...keys.querySelectorAll(`[data-face^="${digits}"]`)] : [];
  firstDigit = isDigit && fitting.length > 1 ? digits : "";
  if (fitting.length && !firstDigit) fitting[0].click();
  drawKeypad();
}, true);

document.addEventListener("sending", ({ target }) => target.closest("[data-keypad]") && reserve(true));
document.addEventListener("cancel", ({ target }) => target.closest("[data-keypad]") && reserve(typed().length > 0), true);
