// A new drawing may take away the field that someone is typing in. Half a number must not be saved then,
// and the keys that were meant for that field must not press the page's buttons.

import { isForAField } from "./keys.js";
import { toast } from "./send.js";
import { _ } from "./words.js";

const TYPED_IN = "textarea, input[type=text], input[type=number]";
const STILL_TYPING_MS = 3000;

let typingIn = null;
let isRedrawing = false;
let lastStrayKeyAt = -Infinity;

// These are worth saving as far as they have got.
const isNotes = (field) => field.matches("textarea[data-do]");

function isKept(field) {
  if (isNotes(field)) return field.isConnected || field.unanswered > 0;
  return field.isConnected && !field.dataset.do; // in a form that is only out of sight
}

function interrupt(field) {
  typingIn = null;
  lastStrayKeyAt = performance.now();
  if (isKept(field)) return;
  field.value = field.defaultValue;
  toast(_("The page changed while you were typing, so that was not saved."));
}

export function mindingWhatIsTyped(redraw) {
  isRedrawing = true;
  try {
    redraw();
  } finally {
    isRedrawing = false;
  }
  if (typingIn && !(typingIn === document.activeElement && typingIn.getClientRects().length)) interrupt(typingIn);
}

function stopTyping() {
  if (!isRedrawing) typingIn = null;
}

// Chromium takes a field's removal for the cursor leaving it.
function onChange(event) {
  if (isRedrawing && !isNotes(event.target)) event.stopPropagation();
  stopTyping();
}

function onKey(event) {
  const isStray = performance.now() - lastStrayKeyAt < STILL_TYPING_MS;
  if (!isStray || isForAField(event) || event.ctrlKey || event.metaKey) return;
  const endsTheTyping = ["Enter", "Escape", "Tab"].includes(event.key);
  lastStrayKeyAt = endsTheTyping ? -Infinity : performance.now();
  if (event.key === "Enter" || event.key === "Backspace" || event.key.length === 1) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("input", ({ target }) => (typingIn = target.matches(TYPED_IN) ? target : null), true);
addEventListener("change", onChange, true);
addEventListener("submit", stopTyping, true);
addEventListener("focusout", stopTyping, true);
addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => (lastStrayKeyAt = -Infinity), true);
