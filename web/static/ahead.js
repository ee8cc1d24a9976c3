// Keys that are typed after a command are meant for the page as it will be, so they wait until it has been drawn.

import { ignoreTheRestOfTheDice, sayItIsLost } from "./interruptions.js";
import { openMenus } from "./menus.js";
import { isBehind, toast } from "./send.js";
import { _ } from "./words.js";

const LONGEST_WAIT_MS = 3000; // by then they have been given up, or typed again

let waiting = [];

export const hasKeysWaiting = () => waiting.length > 0;

function dropThem() {
  waiting = [];
  ignoreTheRestOfTheDice();
}

function dropThemIfStale() {
  if (!waiting.length || performance.now() - waiting[0].since < LONGEST_WAIT_MS) return;
  dropThem();
  toast(_("The table was slow to answer. Type that again."));
}

export function keepForLater(press) {
  waiting.push({ press, since: performance.now() });
  dropThemIfStale();
}

// Each may give a command in its turn, and the rest then wait for that.
function pressThem() {
  dropThemIfStale();
  while (waiting.length && !isBehind()) {
    if (openMenus().length) {
      dropThem();
      sayItIsLost();
    } else {
      waiting.shift().press();
    }
  }
}

document.addEventListener("caught-up", pressThem);
document.addEventListener("refused", () => waiting.length && dropThem()); // and the refusal says why
