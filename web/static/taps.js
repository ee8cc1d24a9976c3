// One intention acts once: the second half of a double tap is dropped, whatever has come under the finger since.

export const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 24;
let last = { time: -Infinity };
let isTouch = false;

// A finger's taps are not counted by every browser, and two answers in a row are never both meant.
function isSecondHalf(event, button) {
  const isSoon = event.timeStamp - last.time < DOUBLE_TAP_MS;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
  return event.detail > 1 || (isSoon && ((isTouch && isNear) || (last.wasAnswer && button.closest(".doubt"))));
}

document.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);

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
