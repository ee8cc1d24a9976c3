// A key presses whichever button on the page carries it. While a menu is open, the page behind it gets no keys.

import { hasKeysWaiting, keepForLater } from "./ahead.js";
import { pickFace } from "./faces.js";
import { noteADigit } from "./interruptions.js";
import { clearKeypad, isHalfTyped, takesTwoDigits, typeOnKeypad } from "./keypad.js";
import { isDigit, isForAField, nameOf } from "./keys.js";
import { openMenus } from "./menus.js";
import { isBehind } from "./send.js";
import { isShown, shown } from "./shown.js";
import { refuseDigit, refuseLetter, stopTheKeys } from "./strays.js";
import { DOUBLE_TAP_MS } from "./taps.js";
import { _ } from "./words.js";

const PAGE_KEYS = /^(.|Enter|Backspace|Ctrl\+[yz])$/;
const THROUGH_MENUS = ["Ctrl+z", "Ctrl+y", "s"];
const ONLY_LOOK = ["g", "s"];
const PRESSING = ["Enter", " "];
const NO_KEY = { time: -Infinity };

const startsSomething = ({ name }) => /^[a-z]$/.test(name) && !ONLY_LOOK.includes(name);
const buttonOf = ({ name }) => shown("[data-key]").find(({ dataset }) => [dataset.key, dataset.alsoKey].includes(name));

let last = NO_KEY;
let focusTakes = []; // which of those keys press the control that has the focus

// Pressed twice at once, or held down, a key acts once, whatever its button has become.
// But a last die of 2 may well be followed by the choice to force 2.
function isSecondPress(key, button) {
  const repeats = button.hasAttribute("data-repeats");
  const isSoon = key.isAhead || key.time - last.time < DOUBLE_TAP_MS;
  const isMeant = last.repeats && (repeats || isDigit(key.name));
  if (key.isHeldDown || (isSoon && key.name === last.name && !isMeant)) return true;
  last = { ...key, repeats };
  return false;
}

// The focus moves by itself after a shortcut, so Enter is then for the roll, until Tab or G picks a control.
function noteWhoMovedTheFocus({ name }) {
  if (name === "Tab" || name === "g") focusTakes = PRESSING;
  else if (!PRESSING.includes(name) && !ONLY_LOOK.includes(name)) focusTakes = focusTakes.filter((each) => each !== "Enter");
}

function isForTheFocus({ name }) {
  const focus = document.activeElement;
  if (!PRESSING.includes(name)) return false;
  return Boolean(focus.closest(".menu, .doubt") || (focusTakes.includes(name) && focus.closest("button, a, summary")));
}

function pressTheFocus(key) {
  const button = document.activeElement.closest("button");
  if (!button) return false;
  if (isSecondPress(key, button)) return true;
  if (key.isAhead) button.click(); // which the browser does for any other key
  return false;
}

function pressInAMenu(menu, key) {
  if (isForTheFocus(key)) return pressTheFocus(key);
  if (startsSomething(key) && buttonOf(key) && key.name !== last.name) stopTheKeys(_("Close this menu first, with Escape."));
  return pickFace(menu, key);
}

function pressItsButton(key) {
  const button = buttonOf(key);
  const isMeantForDice = !key.isHeldDown && Boolean(document.getElementById("shortcuts")); // on a page of play
  const endsTheDice = key.name === "Enter" && !button && !takesTwoDigits(); // between d20s, it only parts them
  const movesOn = endsTheDice || (button && startsSomething(key));
  if (key.name === "Backspace" && isMeantForDice && !isHalfTyped()) {
    stopTheKeys(_("There is no typed die to take back. To change one that was sent, tap it."));
  } else if (movesOn && isHalfTyped()) {
    stopTheKeys(_("This roll is only half typed. Finish it, or take its dice back with Backspace."));
  } else if (button && !isSecondPress(key, button)) {
    button.click();
  } else if (isDigit(key.name) && isMeantForDice) {
    refuseDigit(key.name);
  } else if (startsSomething(key) && isHalfTyped()) {
    refuseLetter();
  }
  return Boolean(button);
}

// Returns whether the browser is to leave the key alone.
function press(key) {
  if (key.name !== last.name) last = NO_KEY;
  noteWhoMovedTheFocus(key);
  const menu = openMenus().pop();
  if (menu && !THROUGH_MENUS.includes(key.name)) return pressInAMenu(menu, key);
  if (isDigit(key.name)) noteADigit();
  if (typeOnKeypad(key)) return true;
  if (isForTheFocus(key)) return pressTheFocus(key);
  const wouldPressTheFocus = PRESSING.includes(key.name) && document.activeElement.matches("button");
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
  if (event.altKey || event.isComposing || !event.key) return;
  const key = { name: nameOf(event), time: event.timeStamp, isHeldDown: event.repeat };
  if (key.name === "Tab") noteWhoMovedTheFocus(key);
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

// Before the same key has closed a menu.
function clearOnEscape(event) {
  if (event.key !== "Escape" || isForAField(event) || !openMenus().every((menu) => menu.isClosing)) return;
  if (hasKeysWaiting()) keepForLater(clearKeypad);
  else clearKeypad();
}

document.addEventListener("keydown", clearOnEscape, true);

function onPointer() {
  focusTakes = [];
  last = NO_KEY;
}

document.addEventListener("pointerdown", onPointer, true);
