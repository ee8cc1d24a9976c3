// Collects one face for each die that is due, and sends them as a throw with the last.
// Where nobody has said how many dice there are, it takes them until Send, each of the kind that is chosen.

import { isDigit } from "./keys.js";
import { send } from "./send.js";
import { refuseDigit } from "./strays.js";

// By roll, so that what is half typed is still there when a roll gets the tray back.
const typedFor = new Map();
let pad = null;
let firstDigit = ""; // of a d12 or d20, from the keyboard
let strokes = []; // each digit that was typed, with what the keypad held before and after it

const typed = () => typedFor.get(pad.roll).dice;
const nextKind = () => pad.due[typed().length] || typedFor.get(pad.roll).chosen || pad.due[pad.due.length - 1];
const isFull = () => !pad.more.length && typed().length >= pad.due.length;
const fits = ({ kind }, at) => (at < pad.due.length ? kind === pad.due[at] : pad.more.includes(kind));
const reserve = (reserved) => send("reserve", { roll: pad.roll, reserved }, { holdsKeys: false });

// What the next digits would stand for.
export const diceToCome = () => (pad ? [pad.roll, pad.has, pad.due, typed().length, nextKind()].join() : "");
export const isHalfTyped = () => Boolean(pad && (firstDigit || typed().length));

function keepWhatFits() {
  const was = typedFor.get(pad.roll);
  const isDealtAnew = was && pad.dealt && was.due.join() !== pad.due.join();
  const kept = was && was.has === pad.has && !isDealtAnew ? was.dice : [];
  const firstWrong = kept.findIndex((die, at) => !fits(die, at));
  const chosen = was && pad.more.includes(was.chosen) ? was.chosen : pad.more[0];
  typedFor.set(pad.roll, { ...pad, chosen, dice: firstWrong < 0 ? kept : kept.slice(0, firstWrong) });
}

// A roll that was undone leaves its id to the next that is called.
function forgetOtherRolls() {
  for (const roll of [...typedFor.keys()]) if (!pad || roll !== pad.roll) typedFor.delete(roll);
}

export function drawKeypad() {
  const element = document.querySelector("[data-keypad]");
  const toCome = diceToCome();
  pad = element && JSON.parse(element.dataset.keypad);
  if (document.querySelector("[data-do=redo]")) forgetOtherRolls();
  if (pad) keepWhatFits();
  if (diceToCome() !== toCome) firstDigit = "";
  if (!pad) return;
  for (const keys of element.querySelectorAll("[data-kind]")) keys.hidden = keys.dataset.kind !== nextKind();
  for (const button of element.querySelectorAll("[data-next-kind]")) {
    button.setAttribute("aria-pressed", button.dataset.nextKind === nextKind());
  }
  const shown = typed().map(({ face }) => face);
  if (firstDigit) shown.push(`${firstDigit}_`);
  while (shown.length < Math.max(pad.due.length, 1)) shown.push("·");
  element.querySelector("output").textContent = shown.join(" ");
}

async function enter() {
  const entry = typedFor.get(pad.roll);
  const dice = entry.dice.splice(0);
  if (dice.length && !(await send("throw", { roll: pad.roll, thrown: { dice, source: "keypad" } }))) {
    typedFor.set(entry.roll, { ...entry, dice });
    drawKeypad();
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-next-kind]");
  if (!button) return;
  firstDigit = "";
  typedFor.get(pad.roll).chosen = button.dataset.nextKind;
  drawKeypad();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-keypad] input[type=file]")) reserve(true);
  const key = target.closest("[data-keypad] [data-face]");
  if (!key) return;
  const { face } = key.dataset;
  const had = typed().length;
  firstDigit = "";
  if (face === "back") typed().pop();
  else if (face !== "enter" && !isFull()) typed().push({ kind: nextKind(), face: Number(face) });
  if (face === "enter" || (face !== "back" && isFull())) enter();
  else if (!had !== !typed().length) reserve(typed().length > 0);
  drawKeypad();
});

const TWO_DIGIT_KEYS = "[data-two-digits]:not([hidden])";

function keysBeginning(digits) {
  const oneDigitKey = `[data-keypad] [data-kind]:not([hidden]) [data-key="${digits}"]`;
  return document.querySelectorAll(`${TWO_DIGIT_KEYS} [data-face^="${digits}"], ${oneDigitKey}`);
}

export const takesTwoDigits = () => Boolean(document.querySelector("[data-two-digits]"));
const isLastDie = () => !pad.more.length && typed().length === pad.due.length - 1;

const holding = () => [diceToCome(), typed().map(({ face }) => face), firstDigit].join();

function goBackTo(before) {
  const hadDice = typed().length > 0;
  typed().splice(before.dice);
  firstDigit = before.firstDigit;
  if (hadDice && !typed().length) reserve(false);
  drawKeypad();
}

export const clearKeypad = () => pad && goBackTo({ dice: 0, firstDigit: "" });

// As in a field, Backspace leaves the 1 of a 15.
const canTakeBackADigit = () => strokes.length > 0 && strokes[strokes.length - 1].after === holding();

// A waiting first digit goes too, since the face may be typed again from its start. Backspace brings it back.
function refuseFace(digits, before) {
  const after = holding();
  refuseDigit(digits, () => holding() === after && goBackTo(before));
}

// A 1 may become a 17, so it waits for the next digit. A 2 and a 7 cannot be one face, so they are two.
function typeDigit(digit) {
  const before = { dice: typed().length, firstDigit };
  if (!isHalfTyped()) strokes = [];
  if (firstDigit && !keysBeginning(firstDigit + digit).length && !isLastDie()) keysBeginning(firstDigit)[0].click();
  const digits = firstDigit + digit;
  const fitting = keysBeginning(digits);
  firstDigit = fitting.length > 1 ? digits : "";
  if (fitting.length === 1) fitting[0].click();
  if (!fitting.length) refuseFace(digits, before);
  else if (isHalfTyped()) strokes.push({ before, after: holding() });
}

// The keys that no button carries. Returns whether this was one.
export function typeOnKeypad({ name, isHeldDown }) {
  if (!pad || isHeldDown) return false;
  if (isDigit(name) && document.querySelector(TWO_DIGIT_KEYS)) typeDigit(name);
  else if (name === "Backspace" && canTakeBackADigit()) goBackTo(strokes.pop().before);
  else if (firstDigit && name === "Backspace") firstDigit = "";
  else if (firstDigit && ["Enter", " "].includes(name)) keysBeginning(firstDigit)[0].click();
  else if (name === "Enter" && isFull()) enter(); // the last try failed, or fewer dice have come to be due
  else return false;
  drawKeypad();
  return true;
}

document.addEventListener("sending", ({ target }) => target.closest("[data-keypad]") && reserve(true));
document.addEventListener("cancel", ({ target }) => target.closest("[data-keypad]") && reserve(typed().length > 0), true);
