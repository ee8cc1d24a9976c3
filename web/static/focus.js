// The focus follows a roll from step to step, and never falls to the top of the page when its control is taken away.

import { isShown, shown } from "./shown.js";

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
const FIELDS = "input:not([type=checkbox]), select, textarea";
const SAVED_ALONE = "input[data-do][type=number], input[data-do][type=text]:not([list])";
const NEXT_STEPS = ["#doubt [data-do=throw_again]", "#doubt button", "[data-also-key=Enter]", "[data-key=Enter]", "h2"];
const ANSWER_MS = 3000; // a roll that opens this soon after a press was opened by it

let held = null; // where the focus is
let outside = null; // and where it last was, apart from the roll and its menus
let pressedAt = -Infinity;
let byKeyboard = false;

export const openRoll = () => document.querySelector("#tray:not([data-stage=finished])");

// A control's element may be reused for another, so it is known by what it does.
function purposeOf(element) {
  const { do: command, args, menu, face } = element.dataset;
  const purpose = element.id || [command, args, menu, face, element.getAttribute("href")].join("");
  return purpose && `${element.nodeName} ${purpose}`;
}

function place(element) {
  const around = [];
  for (let box = element.closest("[id]"); box; box = box.parentElement.closest("[id]")) around.push(box.id);
  return { element, purpose: purposeOf(element), around, isInRoll: around.includes("tray") };
}

function find(was) {
  if (!was || !was.purpose) return null;
  if (isShown(was.element) && purposeOf(was.element) === was.purpose) return was.element;
  return shown(CONTROLS).find((each) => purposeOf(each) === was.purpose && !each.matches(FIELDS));
}

function nextStep() {
  const roll = openRoll();
  return roll && NEXT_STEPS.map((selector) => shown(selector, roll)[0]).find(Boolean);
}

function stepNow() {
  const step = nextStep();
  return step ? { roll: openRoll().dataset.roll, purpose: purposeOf(step) } : {};
}

// A heading rather than a button, which a second press of Enter would set off.
function nearest(was) {
  const boxes = was.around.map((id) => document.getElementById(id)).filter(isShown);
  const box = boxes.find((each) => !each.closest("#tray")) || document.querySelector("main");
  return shown("h1, h2, h3", box)[0] || box;
}

const whatWaits = () => nextStep() || shown(".prompt button")[0] || document.getElementById("roller") || nearest({ around: [] });

function moveTo(element) {
  if (!element.matches(CONTROLS)) element.tabIndex = -1;
  element.focus({ preventScroll: !byKeyboard });
  hold(element);
}

function hold(element) {
  held = element && element.closest("main") ? place(element) : null;
  if (held && !held.isInRoll && !element.closest(".menu")) outside = held;
}

function nextKey() {
  return "face" in held.element.dataset && shown("#tray [data-face]")[0];
}

function wayOn() {
  if (held.isInRoll) return nextKey() || nextStep() || find(outside) || nearest(outside || held);
  return find(held) || nextStep() || nearest(held);
}

let step = stepNow();

function follow() {
  const before = step;
  step = stepNow();
  const hasOpened = step.roll && step.roll !== before.roll && performance.now() - pressedAt < ANSWER_MS;
  const hasMovedOn = step.roll !== before.roll || step.purpose !== before.purpose;
  if (hasMovedOn) pressedAt = -Infinity;
  if (!held) return;
  const isThere = isShown(held.element);
  if (isThere && (held.element.matches(FIELDS) || held.element.closest(".menu"))) return;
  if (hasOpened || (held.isInRoll && hasMovedOn)) moveTo(nextStep() || wayOn());
  else if (!isThere) moveTo(wayOn());
  else if (held.purpose !== purposeOf(held.element)) moveTo(find(held) || held.element);
}

// Enter saves a field and hands the keyboard back, or the dice that are typed next would join its number.
function leaveOnEnter(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.matches(SAVED_ALONE)) return;
  event.preventDefault();
  moveTo(field.parentElement.closest(":not(label)"));
}

document.addEventListener("redrawn", follow);
document.addEventListener("keydown", leaveOnEnter);
document.addEventListener("focusin", ({ target }) => target.closest("main") && hold(target));
document.addEventListener("keydown", () => (byKeyboard = true), true);
document.addEventListener("pointerdown", () => (byKeyboard = false), true);

// Safari gives a tapped button no focus, and a shortcut's button has none.
document.addEventListener("click", ({ target }) => {
  const control = target.closest(CONTROLS);
  if (target.id === "to-the-roll") return moveTo(whatWaits());
  if (control && control.matches("[data-do]:not([data-repeats])") && !control.closest(".dial")) pressedAt = performance.now();
  if (!control || control.closest("main")) hold(control);
  setTimeout(follow); // the keypad changes its keys, and a menu closes, with no new drawing
}, true);
