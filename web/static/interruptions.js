// The page may change under someone who is typing. Half a number must not be saved then, nor half a throw sent.

import { diceToCome } from "./keypad.js";
import { isBehind, toast } from "./send.js";
import { isShown } from "./shown.js";
import { PAUSE_IN_TYPING_MS, ignoreTheRestOfAField, stopTheKeys } from "./strays.js";
import { _ } from "./words.js";

const TYPED_IN = "textarea, input[type=text], input[type=number]";

let typingIn = null;
let isRedrawing = false;
let digitAt = -Infinity;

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

function forgetTheTyping() {
  typingIn = null;
  digitAt = -Infinity;
}

function interrupt(field) {
  forgetTheTyping();
  ignoreTheRestOfAField();
  if (isKept(field)) return;
  field.value = field.defaultValue;
  toast(notSaved());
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

addEventListener("input", ({ target }) => (typingIn = target.matches(TYPED_IN) ? target : null), true);
addEventListener("change", onChange, true);
addEventListener("submit", stopTyping, true);
addEventListener("focusout", stopTyping, true);
// A form is cleared once it is answered, with anything that was typed in it meanwhile.
addEventListener("reset", ({ target: form }) => typingIn && typingIn.form === form && stopTheKeys(notSaved()), true);
addEventListener("keys-stopped", forgetTheTyping, true);
addEventListener("caught-up", () => (digitAt = -Infinity), true); // those digits have done their work
