// Keeps the page live, and says so when it is not.

import "./camera.js";
import "./taps.js";
import "./controls.js";
import { drawKeypad } from "./keypad.js";
import { morph, refreshFields } from "./morph.js";

const SIGNED_OUT = 4403;
const SILENCE_MS = 8000;
const main = document.querySelector("main");
let socket;
let heard = 0;
let said = document.querySelector("[data-say]")?.dataset.say;

function connect() {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  heard = Date.now();
  socket = new WebSocket(`ws://${location.host}/api/live?${new URLSearchParams(main.dataset)}`);
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    document.body.dataset.link = "up";
    if (!data) return;
    morph(main, data);
    refreshFields(main);
    drawKeypad();
    speak();
  };
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : (document.body.dataset.link = "down"));
}

function speak() {
  const result = document.querySelector("[data-say]");
  if (result && result.dataset.say !== said && document.getElementById("speak").checked) {
    speechSynthesis.speak(new SpeechSynthesisUtterance(JSON.parse(result.dataset.say).slice(1).join(". ")));
  }
  said = result?.dataset.say ?? said;
}

// A phone that slept can hold a socket that looks open and is dead.
function check() {
  if (socket.readyState > WebSocket.OPEN || Date.now() - heard > SILENCE_MS) {
    document.body.dataset.link = "down";
    connect();
  }
}

// An on-screen dial turns with the wheel, as well as with its buttons.
document.addEventListener(
  "wheel",
  (event) => {
    const dial = event.target.closest(".dial");
    if (!dial || Math.abs(event.deltaY) < 10) return;
    event.preventDefault();
    dial.querySelector(event.deltaY < 0 ? ".up" : ".down").click();
  },
  { passive: false },
);

if (main.dataset.page) {
  connect();
  drawKeypad();
  setInterval(check, 1000);
  document.addEventListener("visibilitychange", check);
}
