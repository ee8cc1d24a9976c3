// Every page but the display.

import "./taps.js";
import "./shortcuts.js";
import "./focus.js"; // before the narration, since a screen reader breaks off when the focus moves
import "./narration.js";
import "./controls.js";
import "./drafts.js";
import "./camera.js";
import "./copy.js";
import "./language.js";
import "./recap.js";
import { refreshFields } from "./fields.js";
import { mindingWhatIsTyped } from "./interruptions.js";
import { drawKeypad } from "./keypad.js";
import { keepLive } from "./live.js";

const BUZZ_MS = [120, 80, 120];
const LEAST_WHEEL = 10;

function summons() {
  const phone = document.getElementById("phone");
  return phone ? phone.dataset.summons : "";
}

function newestStep() {
  const item = document.querySelector(".desk #log > li");
  return item ? item.id : "";
}

// The log may have been left scrolled after a mend.
function showTheNewestStep() {
  const log = document.getElementById("log");
  if (log && !log.matches(":hover, :focus-within")) log.scrollTop = 0;
}

let buzzedFor = summons();

keepLive((update) => {
  const step = newestStep();
  mindingWhatIsTyped(() => {
    update();
    drawKeypad();
  });
  if (newestStep() !== step) showTheNewestStep();
  refreshFields();
  if (summons() && summons() !== buzzedFor && "vibrate" in navigator) navigator.vibrate(BUZZ_MS);
  buzzedFor = summons();
});
drawKeypad();
document.body.dataset.ready = "";

// An on-screen dial turns with the wheel, as well as with its buttons.
document.addEventListener(
  "wheel",
  (event) => {
    const dial = event.target.closest(".dial");
    if (!dial || Math.abs(event.deltaY) < LEAST_WHEEL) return;
    event.preventDefault();
    dial.querySelector(event.deltaY < 0 ? ".up" : ".down").click();
  },
  { passive: false },
);
