// The table display: enemies that fall, and the sound of what happens.

import "./narration.js";
import { keepLive } from "./live.js";
import { play, wake } from "./sound.js";

const FALL_MS = 1500;
const SMALLEST = 0.12;
const SHRINK = 0.88;
const SWITCHES_MS = 6000;
const sound = document.getElementById("sound");
const switches = document.getElementById("switches");
const all = (selector) => [...document.querySelectorAll(selector)];

function isInView(box) {
  const room = box.getBoundingClientRect();
  const parts = [...box.children].map((child) => child.getBoundingClientRect());
  return parts.every(({ top, bottom }) => top >= room.top - 1 && bottom <= room.bottom + 1);
}

function fit() {
  for (const name of ["horde", "stage", "story"]) {
    const box = document.querySelector(`.${name}`);
    for (let scale = 1; box && scale > SMALLEST; scale *= SHRINK) {
      document.documentElement.style.setProperty(`--${name}-fit`, scale);
      if (isInView(box)) break;
    }
  }
}

function sighting(figure) {
  const crowd = figure.parentElement;
  return { figure, crowd, place: figure.getBoundingClientRect(), was: crowd.getBoundingClientRect() };
}

// Those who still stand have closed ranks, so it falls on the ground where that is now.
function fall({ figure, crowd, place, was }) {
  const ground = crowd.isConnected ? crowd.getBoundingClientRect() : was;
  const floor = crowd.isConnected ? ground.bottom : document.getElementById("party").getBoundingClientRect().top;
  const left = ground.left + ((place.left - was.left) * ground.width) / was.width;
  figure.removeAttribute("id");
  figure.classList.add("fallen");
  Object.assign(figure.style, { left: `${left}px`, top: `${floor - place.height}px` });
  Object.assign(figure.style, { width: `${place.width}px`, height: `${place.height}px` });
  document.body.append(figure);
  setTimeout(() => figure.remove(), FALL_MS);
}

const told = new Set(all(".banner").map((banner) => banner.id));

// Banners make way for a roll's dice. One that came back afterwards would pass for news of that roll.
function newBanners(showing) {
  const fresh = [];
  for (const banner of all(".banner")) {
    const hasCome = !showing.has(banner.id);
    banner.hidden = hasCome && told.has(banner.id) && "old" in banner.dataset;
    if (hasCome && !banner.hidden) fresh.push(banner);
    told.add(banner.id);
  }
  return fresh;
}

keepLive((update) => {
  const standing = all("#horde .figure").map(sighting);
  const showing = new Set(all(".banner:not([hidden])").map((banner) => banner.id));
  update();
  fit();
  const dead = standing.filter(({ figure }) => !document.getElementById(figure.id));
  dead.forEach(fall);
  const cues = newBanners(showing).map((banner) => banner.dataset.cue);
  if (sound.checked) play(dead.length ? ["kill", ...cues] : cues);
});

fit();
document.fonts.ready.then(fit);
window.addEventListener("resize", fit);

// iOS lets a page make sound only once a tap has made it do so.
sound.addEventListener("click", () => sound.checked && wake());

function showSwitches() {
  switches.classList.remove("resting");
  clearTimeout(switches.timer);
  switches.timer = setTimeout(() => switches.classList.add("resting"), SWITCHES_MS);
}

for (const event of ["mousemove", "touchstart", "keydown"]) document.addEventListener(event, showSwitches);
showSwitches();
