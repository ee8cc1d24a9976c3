// Says each line of core/views/narration.py that the last drawing did not have, and keeps the switch for speech.

import { announce, canSpeak, hush, wakeVoice } from "./voice.js";

const { page } = document.querySelector("main").dataset;
const CHOICE = `speak on ${page}`; // so that a laptop with two pages open says things once
const speechSwitch = () => document.getElementById("speak");

function readLines() {
  return [...document.querySelectorAll("#narration > *")].map(({ dataset }) => ({
    key: dataset.line,
    words: dataset.words,
    isPrivate: "private" in dataset,
    onlyIfChanged: "onlyIfChanged" in dataset,
  }));
}

// A browser that is set to store nothing forgets the switch at each reload.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(CHOICE));
  } catch (error) {
    return null;
  }
}

function remember(isOn) {
  try {
    localStorage.setItem(CHOICE, isOn);
  } catch (error) {
    // As above.
  }
}

let isSpeaking = recall() === null ? Boolean(speechSwitch() && speechSwitch().defaultChecked) : recall();
let lines = readLines();
let lastSaid = lines.filter((line) => !line.onlyIfChanged);
let link = "up";

function say(news) {
  if (news.length) lastSaid = news;
  for (const line of news) announce(line.words, isSpeaking && !line.isPrivate);
}

// For what is no part of a drawing, such as a refusal. The GM's may name a secret.
export const tell = (words) => say([{ words, isPrivate: page === "gm" }]);

function isNews(line) {
  const earlier = lines.filter(({ key }) => key === line.key);
  return earlier.every(({ words }) => words !== line.words) && (earlier.length > 0 || !line.onlyIfChanged);
}

function drawSwitch() {
  if (!speechSwitch()) return;
  speechSwitch().checked = isSpeaking;
  speechSwitch().parentNode.hidden = !canSpeak;
}

document.addEventListener("redrawn", () => {
  const fresh = readLines();
  const news = fresh.filter(isNews);
  lines = fresh;
  say(news);
  drawSwitch();
});
drawSwitch();

document.addEventListener("click", ({ target }) => {
  if (target.id === "say-again") say(lastSaid);
  if (target.id !== "speak") return;
  isSpeaking = target.checked;
  remember(isSpeaking);
  if (isSpeaking) wakeVoice();
  else hush();
});
if (isSpeaking) document.addEventListener("click", wakeVoice, { once: true });

new MutationObserver(() => {
  if (document.body.dataset.link === link) return;
  link = document.body.dataset.link;
  const offline = document.getElementById("offline");
  announce(link === "down" ? offline.textContent : offline.dataset.over, isSpeaking);
}).observe(document.body, { attributeFilter: ["data-link"] });
