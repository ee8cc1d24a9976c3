// The page may change under someone who is typing. Half a number must not be saved then, and the keys that were
// meant for what has gone must not press the page's buttons.

import { openRoll } from "./focus.js";
import { diceToCome } from "./keypad.js";
import { isForAField } from "./keys.js";
import { hide } from "./menus.js";
import { isBehind, toast } from "./send.js";
import { isShown } from "./shown.js";
import { _ } from "./words.js";

const TYPED_IN = "textarea, input[type=text], input[type=number]";
const PAUSE_IN_TYPING_MS = 3000; // after such a pause, keys are meant for the page as it now is
const REST_OF_A_FIELD = { pause: PAUSE_IN_TYPING_MS, endedBy: ["Enter", "Escape", "Tab"] };
const REST_OF_THE_DICE = { pause: 700, endedBy: ["Escape"] };
const NO_STRAYS = { lastAt: -Infinity, pause: 0 };

let typingIn = null;
let isRedrawing = false;
let digitAt = -Infinity;
let stray = { ...NO_STRAYS };

const isStillThere = (field) => field === document.activeElement && isShown(field);
const isTypingDice = () => performance.now() - digitAt < PAUSE_IN_TYPING_MS;
export const noteADigit = () => (digitAt = performance.now());
export const notSaved = () => _("The page changed while you were typing, so that was not saved.");
// These are worth saving as far as they have got.
const isNotes = (field) => field.matches("textarea[data-do]");

function isKept(field) {
  if (isNotes(field)) return field.isConnected || field.unanswered > 0;
  return field.isConnected && !field.dataset.do; // in a form that is only out of sight
}

function ignore(rest) {
  typingIn = null;
  digitAt = -Infinity;
  stray = { ...rest, lastAt: performance.now() };
}

function interrupt(field) {
  ignore(REST_OF_A_FIELD);
  if (isKept(field)) return;
  field.value = field.defaultValue;
  toast(notSaved());
}

// Until the typist pauses. What is left of a 17 must not count as a 7.
export function stopTheKeys(reason) {
  ignore(REST_OF_THE_DICE);
  document.dispatchEvent(new Event("keys-stopped"));
  if (reason) toast(reason);
}

// A die that is left out unnoticed would move all that follow it.
export function refuseDigit(digit) {
  toast(_("That {digit} was not taken.", { digit }));
  if (!openRoll()) return;
  stopTheKeys();
  stray.isOneDigit = true;
}

export function mindingWhatIsTyped(redraw) {
  const toCome = diceToCome();
  isRedrawing = true;
  try {
    redraw();
  } finally {
    isRedrawing = false;
  }
  if (typingIn && !isStillThere(typingIn)) {
    interrupt(typingIn);
  } else if (isTypingDice() && diceToCome() !== toCome && !isBehind()) {
    stopTheKeys(_("The roll changed while you were typing its dice. Check it before you go on."));
  }
}

function stopTyping() {
  if (!isRedrawing) typingIn = null;
}

// Chromium takes a field's removal for the cursor leaving it.
function onChange(event) {
  if (isRedrawing && !isNotes(event.target)) event.stopPropagation();
  stopTyping();
}

function dropStrayKey(event) {
  const takesBackTheDigit = stray.isOneDigit && event.key === "Backspace"; // and not the good die before it
  stray.isOneDigit = false;
  const isStray = takesBackTheDigit || performance.now() - stray.lastAt < stray.pause;
  if (!isStray || isForAField(event) || event.ctrlKey || event.metaKey) return;
  const endsTheTyping = takesBackTheDigit || stray.endedBy.includes(event.key);
  if (takesBackTheDigit) hide(document.getElementById("toast"));
  stray.lastAt = endsTheTyping ? -Infinity : performance.now();
  if (event.key === "Enter" || event.key === "Backspace" || event.key.length === 1) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("input", ({ target }) => (typingIn = target.matches(TYPED_IN) ? target : null), true);
addEventListener("change", onChange, true);
addEventListener("submit", stopTyping, true);
addEventListener("focusout", stopTyping, true);
// A form is cleared once it is answered, with anything that was typed in it meanwhile.
addEventListener("reset", ({ target: form }) => typingIn && typingIn.form === form && stopTheKeys(notSaved()), true);
addEventListener("keydown", dropStrayKey, true);
addEventListener("caught-up", () => (digitAt = -Infinity), true); // those digits have done their work
addEventListener("pointerdown", () => (stray = { ...NO_STRAYS }), true);
