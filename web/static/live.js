// Keeps the page live, and says so when it is not.

import { morph } from "./morph.js";

const SIGNED_OUT = 4403;
const SILENCE_MS = 8000;
const PICTURES_MS = 40;
const DRAWN = /^drawn ([0-9]+)$/;
const main = document.querySelector("main");

let socket;
let asked = 0;
let waiting = [];

function ask() {
  if (waiting.length && socket.readyState === WebSocket.OPEN) socket.send(`drawn ${asked}`);
}

// Resolves once the page shows all that the table has done by now: the server repeats the question after the drawing.
export function untilDrawn() {
  return new Promise((resolve) => {
    waiting.push({ number: ++asked, resolve });
    ask();
  });
}

function hearDrawn(answered) {
  for (const { number, resolve } of waiting) if (number <= answered) resolve();
  waiting = waiting.filter(({ number }) => number > answered);
}

// `redraw` is given the function that brings the page up to date, to do its own work before and after.
export function keepLive(redraw) {
  let heard = 0;

  function connect() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    heard = Date.now();
    socket = new WebSocket(`ws://${location.host}/api/live?${new URLSearchParams({ ...main.dataset })}`);
    socket.onopen = ask;
    socket.onmessage = ({ data }) => {
      heard = Date.now();
      const drawn = DRAWN.exec(data);
      if (drawn) {
        hearDrawn(Number(drawn[1]));
      } else if (data) {
        redraw(() => morph(main, data));
        document.dispatchEvent(new Event("redrawn"));
      }
      document.body.dataset.link = "up";
    };
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : (document.body.dataset.link = "down"));
  }

  // A phone that slept can hold a socket that looks open and is dead.
  function check() {
    if (socket.readyState > WebSocket.OPEN || Date.now() - heard > SILENCE_MS) {
      document.body.dataset.link = "down";
      connect();
    }
  }

  connect();
  setInterval(check, 1000);
  setInterval(refreshPictures, PICTURES_MS);
  document.addEventListener("visibilitychange", check);
}

function refreshPictures() {
  for (const picture of document.querySelectorAll("img[data-live]")) {
    const isDue = !(performance.now() - picture.fetched < Number(picture.dataset.every));
    if (isDue && picture.complete && !document.hidden && picture.getClientRects().length) {
      picture.fetched = performance.now();
      picture.src = `${picture.dataset.live}?${Date.now()}`;
    }
  }
}
