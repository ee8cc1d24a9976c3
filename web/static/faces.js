// A die's menu says which die it is about. A face that is typed there takes the focus, and Enter takes the face.

import { isDigit } from "./keys.js";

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

export function pickFace(menu, { name }) {
  if (!opened || opened.menu !== menu || !isDigit(name)) return false;
  const beginning = (digits) => facesIn(menu).find((key) => key.dataset.shows.startsWith(digits));
  opened.typed = beginning(opened.typed + name) ? opened.typed + name : name;
  const key = faceIn(menu, opened.typed) || beginning(opened.typed);
  if (key) key.focus();
  return true;
}

document.addEventListener("opened", ({ target: menu, detail: opener }) => {
  const { about = "", shows: face } = opener.dataset;
  opened = facesIn(menu).length ? { menu, about, face, typed: "" } : null;
  draw();
  if (faceIn(menu, face)) faceIn(menu, face).focus();
});
document.addEventListener("redrawn", draw);
