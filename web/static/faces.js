// A die's menu says which die it is about. A face that is typed there takes the focus, and Enter takes the face.

import { isDigit } from "./keys.js";
import { refuseDigit } from "./strays.js";

let opened = null;

const facesIn = (menu) => [...menu.querySelectorAll("[data-faces] [data-shows]")];
const faceIn = (menu, face) => facesIn(menu).find((key) => key.dataset.shows === face);

function draw() {
  if (!opened) return;
  const { menu, about, face } = opened;
  const caption = menu.querySelector("[data-about]");
  if (caption) caption.textContent = about;
  for (const key of facesIn(menu)) key.removeAttribute("aria-current");
  if (faceIn(menu, face)) faceIn(menu, face).setAttribute("aria-current", "true");
}

const beginning = (digits) => facesIn(opened.menu).filter((key) => key.dataset.shows.startsWith(digits));

// With nothing typed, it is on the face that the die has, so that Enter changes nothing.
function moveTheFocus() {
  const { menu, typed, face } = opened;
  const key = typed ? faceIn(menu, typed) || beginning(typed)[0] : faceIn(menu, face);
  if (key) key.focus();
}

function retype(digits) {
  opened.typed = digits;
  moveTheFocus();
}

function addDigit(digit) {
  const mayGoOn = beginning(opened.typed).some((key) => key.dataset.shows !== opened.typed);
  const digits = mayGoOn ? opened.typed + digit : digit;
  retype(beginning(digits).length ? digits : "");
  if (!opened.typed) refuseDigit(digits, () => retype(digits.slice(0, -1)));
}

export function pickFace(menu, { name }) {
  if (!opened || opened.menu !== menu) return false;
  if (name === "Backspace") retype(opened.typed.slice(0, -1));
  else if (isDigit(name)) addDigit(name);
  else return false;
  return true;
}

document.addEventListener("opened", ({ target: menu, detail: opener }) => {
  const { about = "", shows: face } = opener.dataset;
  opened = facesIn(menu).length ? { menu, about, face, typed: "" } : null;
  draw();
  if (opened) moveTheFocus();
});
document.addEventListener("redrawn", draw);
