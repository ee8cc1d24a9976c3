// Keys that are typed after a command are meant for the page as it will be, so they wait until it has been drawn.

import { notSaved } from "./interruptions.js";
import { openMenus } from "./menus.js";
import { isBehind } from "./send.js";
import { noteIgnoredKeys, stopTheKeys } from "./strays.js";
import { _ } from "./words.js";

const LONGEST_WAIT_MS = 3000; // for one step. By then the typist has given up, or is typing them again
const CHECK_MS = 250;

let waiting = [];
let waitingSince = 0;

export const hasKeysWaiting = () => waiting.length > 0;

function giveUpIfLate() {
  if (!waiting.length || performance.now() - waitingSince < LONGEST_WAIT_MS) return;
  stopTheKeys(_("The table is slow to answer. Check the page before you go on."));
}

export function keepForLater(press) {
  if (!waiting.length) waitingSince = performance.now();
  waiting.push(press);
}

// Each may give a command in its turn, and the rest then wait for that.
function pressThem() {
  giveUpIfLate();
  waitingSince = performance.now();
  while (waiting.length && !isBehind()) {
    const press = waiting.shift();
    if (openMenus().length) stopTheKeys(notSaved());
    else press();
  }
}

function dropThem() {
  if (waiting.length) noteIgnoredKeys(waiting.length);
  waiting = [];
}

setInterval(giveUpIfLate, CHECK_MS);
document.addEventListener("caught-up", pressThem);
document.addEventListener("refused", () => waiting.length && stopTheKeys()); // and the refusal says why
document.addEventListener("keys-stopped", dropThem);
