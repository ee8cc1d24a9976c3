// Collects one face for each die that is due, and sends them as a throw with the last.

import { send } from "./send.js";

let typed = [];
let asked = "";

export function drawKeypad() {
  const pad = document.querySelector("[data-keypad]");
  if (pad?.dataset.keypad !== asked) [typed, asked] = [[], pad?.dataset.keypad];
  if (!pad) return;
  const { due } = JSON.parse(asked);
  for (const keys of pad.querySelectorAll("[data-kind]")) keys.hidden = keys.dataset.kind !== due[typed.length];
  pad.querySelector("output").textContent = due.map((_, at) => typed[at] ?? "·").join(" ");
}

function enter() {
  const { roll, due } = JSON.parse(asked);
  const dice = typed.map((face, at) => ({ kind: due[at], face }));
  typed = [];
  if (dice.length) send("throw", { roll, thrown: { dice, source: "keypad" } });
}

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-keypad] [data-face]");
  if (!key) return;
  if (key.dataset.face === "back") typed.pop();
  else if (key.dataset.face !== "enter") typed.push(Number(key.dataset.face));
  if (key.dataset.face === "enter" || typed.length === JSON.parse(asked).due.length) enter();
  drawKeypad();
});
