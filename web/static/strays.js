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
const IGNORED = /^(.|Enter|Backspace|Tab)$/;

let stray = { ...NO_STRAYS };

const ignore = (rest) => (stray = { ...rest, lastAt: performance.now() });

export const ignoreTheRestOfAField = () => ignore(REST_OF_A_FIELD);

export function stopTheKeys(reason) {
  ignore({ ...REST_OF_THE_DICE, isUntold: true });
  if (reason) toast(reason);
  document.dispatchEvent(new Event("keys-stopped"));
}

// Once, under the reason why.
export function tellOfIgnoredKeys() {
  if (!stray.isUntold) return;
  stray.isUntold = false;
  const box = document.getElementById("toast");
  const reason = isOpen(box) ? `${box.textContent}\n` : "";
  toast(reason + _("Your last keys were ignored."));
}

// A die that is left out unnoticed would move all that follow it.
export function refuseDigit(digit) {
  toast(_("That {digit} was not taken.", { digit }));
  if (!openRoll()) return;
  stopTheKeys();
  stray.isOneDigit = true;
}

function dropStrayKey(event) {
  const takesBackTheDigit = stray.isOneDigit && event.key === "Backspace"; // and not the good die before it
  stray.isOneDigit = false;
  const isStray = takesBackTheDigit || performance.now() - stray.lastAt < stray.pause;
  if (!isStray || isForAField(event) || event.ctrlKey || event.metaKey) return;
  const closesAMenu = event.key === "Escape" && openMenus().length > 0;
  const endsTheTyping = takesBackTheDigit || closesAMenu || stray.endedBy.includes(event.key);
  stray.lastAt = endsTheTyping ? -Infinity : performance.now();
  const leavesTheField = endsTheTyping && event.key === "Tab";
  if (!IGNORED.test(event.key) || leavesTheField) return;
  event.preventDefault();
  event.stopPropagation();
  if (takesBackTheDigit) hide(document.getElementById("toast"));
  else tellOfIgnoredKeys();
}

addEventListener("keydown", dropStrayKey, true);
addEventListener("pointerdown", () => (stray = { ...NO_STRAYS }), true);
