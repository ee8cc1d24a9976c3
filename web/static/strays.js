// Once a key has gone astray, those that follow it are ignored until the typist pauses.
// What is left of a 17 must not count as a 7, nor the rest of a name press the page's buttons.

import { openRoll } from "./focus.js";
import { isForAField } from "./keys.js";
import { hide, isOpen, openMenus } from "./menus.js";
import { toast } from "./send.js";
import { _ } from "./words.js";

export const PAUSE_IN_TYPING_MS = 3000; // after such a pause, keys are meant for the page as it now is
const REST_OF_A_FIELD = { pause: PAUSE_IN_TYPING_MS, endedBy: ["Enter", "Escape", "Tab"] };
const REST_OF_THE_DICE = { pause: 700, endedBy: [] };
const NO_STRAYS = { lastAt: -Infinity, pause: 0 };
const IGNORED = /^(.|Enter|Backspace|Tab|Escape)$/;

let stray = { ...NO_STRAYS };
let slip = null; // a refused key: how many keys Backspace has to take back to be rid of it, and what to do then

const isStray = () => performance.now() - stray.lastAt < stray.pause;

function ignore(rest) {
  stray = { ...rest, lastAt: performance.now() };
  slip = null;
}

export const ignoreTheRestOfAField = () => ignore(REST_OF_A_FIELD);

export function stopTheKeys(reason, itsSlip = null) {
  ignore({ ...REST_OF_THE_DICE, isUntold: true });
  slip = itsSlip;
  if (reason) toast(reason);
  document.dispatchEvent(new Event("keys-stopped"));
}

// The typist is told once, under the reason why.
export function noteIgnoredKeys(count) {
  if (slip) slip.keys += count;
  if (!stray.isUntold) return;
  stray.isUntold = false;
  const box = document.getElementById("toast");
  const reason = isOpen(box) ? `${box.textContent}\n` : "";
  toast(reason + _("Your last keys were ignored."));
}

// A die that is left out unnoticed would move all that follow it.
function refuse(reason, onTakenBack = () => {}) {
  if (openRoll() || openMenus().length) stopTheKeys(reason, { keys: 1, onTakenBack });
  else toast(reason);
}

export const refuseDigit = (digit, onTakenBack) => refuse(_("That {digit} was not taken.", { digit }), onTakenBack);
export const refuseLetter = () => refuse(_("That letter was not taken."));

// As in a field, Backspace takes back the last key, and not the good die before the slip.
function takeBackAKey() {
  if (isStray()) stray.lastAt = performance.now();
  slip.keys--;
  if (slip.keys) return;
  const { onTakenBack } = slip;
  ignore(NO_STRAYS);
  hide(document.getElementById("toast"));
  onTakenBack();
}

// Returns whether the key is to do nothing more.
function takeStrayKey({ key }) {
  if (key === "Backspace" && slip) {
    takeBackAKey();
    return true;
  }
  const closesAMenu = key === "Escape" && openMenus().length > 0;
  if (!isStray() || closesAMenu || stray.endedBy.includes(key)) {
    const endsAField = isStray() && key === "Enter";
    ignore(NO_STRAYS);
    return endsAField;
  }
  stray.lastAt = performance.now();
  if (!IGNORED.test(key)) return false;
  noteIgnoredKeys(1);
  return true;
}

function onKey(event) {
  if (isForAField(event) || event.ctrlKey || event.metaKey) {
    slip = null;
  } else if (takeStrayKey(event)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => ignore(NO_STRAYS), true);
