// A key presses whichever button on the page carries it. While a menu is open, the page behind it gets no keys.

import { hasKeysWaiting, keepForLater } from "./ahead.js";
import { pickFace } from "./faces.js";
import { noteADigit } from "./interruptions.js";
import { typeTwoDigits } from "./keypad.js";
import { isDigit, isForAField, nameOf } from "./keys.js";
import { openMenus } from "./menus.js";
import { isBehind } from "./send.js";
import { isShown, shown } from "./shown.js";
import { DOUBLE_TAP_MS } from "./taps.js";

const PAGE_KEYS = /^(.|Enter|Backspace|Ctrl\+[yz])$/;
const THROUGH_MENUS = ["Ctrl+z", "Ctrl+y", "s"];
const NO_KEY = { time: -Infinity };

let last = NO_KEY;
let byKeyboard = false;

// Pressed twice at once, or held down, a key acts once, whatever its button has become.
function isSecondPress(key, button) {
  const repeats = button.hasAttribute("data-repeats");
  const isSoon = key.isAhead || key.time - last.time < DOUBLE_TAP_MS;
  if (key.isHeldDown || (isSoon && key.name === last.name && !(repeats && last.repeats))) return true;
  last = { ...key, repeats };
  return false;
}

// Enter is for the roll, unless Tab has picked a control.
function isForTheFocus({ name }) {
  const focus = document.activeElement;
  if (name !== "Enter" && name !== " ") return false;
  return Boolean(focus.closest(".menu, .doubt") || (byKeyboard && focus.closest("button, a, summary")));
}

function pressTheFocus(key) {
  const button = document.activeElement.closest("button");
  if (!button) return false;
  if (isSecondPress(key, button)) return true;
  if (key.isAhead) button.click(); // which the browser does for any other key
  return false;
}

function pressItsButton(key) {
  const button = shown("[data-key]").find(({ dataset }) => [dataset.key, dataset.alsoKey].includes(key.name));
  if (button && !isSecondPress(key, button)) button.click();
  return Boolean(button);
}

// Returns whether the browser is to leave the key alone.
function press(key) {
  if (key.name !== last.name) last = NO_KEY;
  const menu = openMenus().pop();
  if (menu && !THROUGH_MENUS.includes(key.name)) return isForTheFocus(key) ? pressTheFocus(key) : pickFace(menu, key);
  if (isDigit(key.name)) noteADigit();
  if (typeTwoDigits(key)) return true;
  if (isForTheFocus(key)) return pressTheFocus(key);
  const wouldPressTheFocus = ["Enter", " "].includes(key.name) && document.activeElement.matches("button");
  return pressItsButton(key) || wouldPressTheFocus;
}

// A menu whose form has been sent is as good as closed.
function isAhead(event, key) {
  const { target } = event;
  if (!isBehind() || !openMenus().every((menu) => menu.isClosing)) return false;
  if (target.closest(".menu") || !isShown(target)) return true;
  return !isForAField(event) && (hasKeysWaiting() || !isForTheFocus(key));
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") byKeyboard = true;
  if (event.altKey || event.isComposing || !event.key) return;
  const key = { name: nameOf(event), time: event.timeStamp, isHeldDown: event.repeat };
  if (!PAGE_KEYS.test(key.name)) return;
  if (isAhead(event, key)) {
    event.preventDefault();
    keepForLater(() => press({ ...key, isAhead: true }));
  } else if (isForAField(event)) {
    last = key.name === "Enter" ? key : NO_KEY; // so that a second Enter finishes no roll
  } else if (press(key)) {
    event.preventDefault();
  }
});

function onPointer() {
  byKeyboard = false;
  last = NO_KEY;
}

document.addEventListener("pointerdown", onPointer, true);
