// One intention acts once: the second half of a double tap is dropped, whatever has come under the finger since.

import { isForAField, keyOf } from "./keys.js";

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 24;
let last = { time: -Infinity };
let lastKey = { time: -Infinity };
let isTouch = false;
let byKeyboard = false;

// A finger's taps are not counted by every browser, and two answers in a row are never both meant.
function isSecondHalf(event, button) {
  const isSoon = event.timeStamp - last.time < DOUBLE_TAP_MS;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
  return event.detail > 1 || (isSoon && ((isTouch && isNear) || (last.wasAnswer && button.closest(".doubt"))));
}

document.addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType === "touch";
  byKeyboard = false;
}, true);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || !event.detail) return;
  const repeats = button.hasAttribute("data-repeats");
  if (isSecondHalf(event, button) && !(repeats && last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats, wasAnswer: button.closest(".doubt") };
}, true);

// A key is guarded as a tap is: pressed twice at once, or held down, it acts once, whatever its button has become.
function isSecondPress(event, button) {
  const repeats = button.hasAttribute("data-repeats");
  const isSoon = event.timeStamp - lastKey.time < DOUBLE_TAP_MS;
  if (event.repeat || (isSoon && event.key === lastKey.key && !(repeats && lastKey.repeats))) return true;
  lastKey = { time: event.timeStamp, key: event.key, repeats };
  return false;
}

const isShown = (element) => element.getClientRects().length > 0;

// A key presses whichever button on the page carries it. Enter is for the roll, unless Tab has picked a button.
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") byKeyboard = true;
  const leavesAField = event.key === "Enter" && event.target.matches("input[data-do]");
  if (leavesAField) lastKey = { time: event.timeStamp, key: event.key }; // so that a second Enter finishes no roll
  if (isForAField(event) || event.altKey) return;
  if (event.key === "Enter" || event.key === " ") {
    const focused = event.target.closest("button");
    if (event.target.closest(".menu, .doubt") || (byKeyboard && event.target.closest("button, a, summary"))) {
      if (focused && isSecondPress(event, focused)) event.preventDefault();
      return;
    }
    if (focused) event.preventDefault();
  }
  const name = keyOf(event).length === 1 ? keyOf(event).toLowerCase() : event.key;
  const key = event.ctrlKey || event.metaKey ? `Ctrl+${name}` : name;
  const carries = ({ dataset }) => dataset.key === key || dataset.alsoKey === key;
  const button = [...document.querySelectorAll("[data-key]")].find((each) => carries(each) && isShown(each));
  if (!button) return;
  event.preventDefault();
  if (!isSecondPress(event, button)) button.click();
});
