// Aiming the phone's camera by ear: says the table's account of the picture whenever it changes.

import { announce, hush, wakeVoice } from "./voice.js";

const aiming = document.getElementById("aiming");
const shown = document.getElementById("aim");
let said = [];

export const isAiming = () => aiming.checked;

export function tellAim(lines) {
  if (!isAiming() || !lines.length || lines.join() === said.join()) return;
  said = lines;
  shown.textContent = lines.join(" · ");
  hush(); // what was true of the last place is of no use now
  for (const words of lines) announce(words, true);
}

aiming.addEventListener("click", () => {
  said = [];
  shown.textContent = "";
  if (isAiming()) wakeVoice();
  else hush();
});
