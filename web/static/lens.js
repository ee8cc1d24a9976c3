// Makes this phone the tray's camera. Frames go as HTTPS requests, since iOS refuses WebSockets to our certificate.

import { _, inLanguage } from "./words.js";

import { isAiming, tellAim } from "./aiming.js";

const CAMERA = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const LONGEST_SIDE = 1280;
const QUALITY = 0.8;
const FRAME_MS = 33;
const QUICKEST_MS = 25; // between frames, while the table wants each and has answered the last
const SPARING_MS = 50; // or else every other one is sent, so that a slow phone or Wi-Fi does not fall behind
const STILL_MS = 500; // between frames while nothing moves
const LINGER_MS = 400; // every frame is sent for this long after the last movement
const OLDEST_MS = 1000; // a frame that is said to be older was timed by some other clock
const ANSWER_MS = 2000;
const RETRY_MS = 1000;
const SUGGEST_RELOAD_MS = 4000; // a certificate that the browser has forgotten looks just like a table that is off
const MOST_IN_FLIGHT = 2;
const THUMB = { width: 96, height: 54 };
const NOTICEABLE = 14; // of 255, in a pixel of the thumbnail
const FEWEST_CHANGED = 3;

const video = document.getElementById("view");
const retry = document.getElementById("retry");
const stayAwake = document.getElementById("stay-awake");
const sleepy = document.getElementById("sleepy");
const forgotten = document.getElementById("forgotten");
const full = document.createElement("canvas");
const pen = full.getContext("2d", { alpha: false });
const thumb = Object.assign(document.createElement("canvas"), THUMB).getContext("2d", { willReadFrequently: true });
thumb.imageSmoothingQuality = "medium";

let run = ""; // names this phone's clock, which may stand still while it is locked
let track = null;
let isStarting = false;
let inFlight = 0;
let isBusy = false;
let sentThumb = null;
let sentAt = -Infinity;
let movedAt = -Infinity;
let quietUntil = 0;
let failingSince = Infinity;

function say(text, link) {
  const state = document.getElementById("state");
  if (state.textContent !== text) state.textContent = text; // or a screen reader says it at every frame
  document.body.dataset.lens = link;
}

function whyNot(error) {
  if (error.name === "NotAllowedError") return _("The camera was not allowed. Allow it for this page in the browser's settings.");
  return _("The camera will not start. Close other apps that use it.");
}

async function startCamera() {
  if (isStarting) return;
  isStarting = true;
  try {
    if (track) track.stop();
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
    [track] = video.srcObject.getVideoTracks();
    await video.play();
    retry.hidden = true;
  } catch (error) {
    say(whyNot(error), "down");
    retry.hidden = false;
  }
  isStarting = false;
}

// Safari grants the lock only after a tap.
async function keepAwake(isTapped) {
  try {
    await navigator.wakeLock.request("screen");
    stayAwake.hidden = true;
    sleepy.hidden = true;
  } catch (error) {
    const mayNeedATap = "wakeLock" in navigator && !isTapped;
    stayAwake.hidden = !mayNeedATap;
    sleepy.hidden = mayNeedATap;
  }
}

function hasChanged(pixels) {
  if (!sentThumb) return true;
  let changed = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if ([0, 1, 2].some((part) => Math.abs(pixels[at + part] - sentThumb[at + part]) > NOTICEABLE)) changed++;
  }
  return changed >= FEWEST_CHANGED;
}

// A phone that lies flat turns its screen at the slightest tilt, so the picture is tied to its body instead.
function degreesToTurn() {
  const held = window.orientation || 0;
  const isWide = video.videoWidth >= video.videoHeight;
  const isTurnedSideways = held % 180 !== 0;
  return isWide === isTurnedSideways ? held + 270 : held;
}

// toBlob would wait until the page is idle.
function snapshot() {
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  const size = { width: Math.max(width, height), height: Math.min(width, height) };
  if (full.width !== size.width || full.height !== size.height) Object.assign(full, size);
  pen.setTransform(1, 0, 0, 1, full.width / 2, full.height / 2);
  pen.rotate((degreesToTurn() * Math.PI) / 180);
  pen.drawImage(video, -width / 2, -height / 2, width, height);
  const text = atob(full.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function send(jpeg, taken) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ANSWER_MS);
  inFlight++;
  try {
    const address = `${location.pathname}?${new URLSearchParams({ phone: run, taken, aiming: isAiming() })}`;
    const request = { method: "POST", body: jpeg, headers: inLanguage, signal: giveUp.signal };
    const answer = await (await fetch(address, request)).json();
    isBusy = answer.busy;
    tellAim(answer.aim || []);
    failingSince = Infinity;
    if (answer.error) quietUntil = performance.now() + RETRY_MS;
    say(answer.error ? `${answer.error}.` : _("Watching the tray."), answer.error ? "down" : "up");
  } catch (error) {
    quietUntil = performance.now() + RETRY_MS;
    say(_("The table cannot be reached. Trying again…"), "down");
    failingSince = Math.min(failingSince, performance.now());
  }
  forgotten.hidden = performance.now() - failingSince < SUGGEST_RELOAD_MS;
  clearTimeout(timer);
  inFlight--;
}

// The page hears of a frame after a wait that varies, and the table judges by these times how long dice have lain still.
function timeOf(frame) {
  const now = performance.now();
  const age = now - frame.captureTime; // NaN where the browser does not say
  return age >= 0 && age < OLDEST_MS ? frame.captureTime : now;
}

function look(taken) {
  const isSeeing = track && track.readyState === "live" && !track.muted && video.videoWidth && !video.paused;
  if (!isSeeing || inFlight >= MOST_IN_FLIGHT || taken < quietUntil) return;
  if (taken - sentAt < (isBusy && !inFlight ? QUICKEST_MS : SPARING_MS)) return;
  if (!isBusy) {
    thumb.drawImage(video, 0, 0, THUMB.width, THUMB.height);
    const pixels = thumb.getImageData(0, 0, THUMB.width, THUMB.height).data;
    if (hasChanged(pixels)) movedAt = taken;
    if (taken - movedAt > LINGER_MS && taken - sentAt < STILL_MS) return;
    sentThumb = pixels;
  }
  sentAt = taken;
  send(snapshot(), taken);
}

function atEachFrame(calledAt, frame = {}) {
  if ("requestVideoFrameCallback" in video) video.requestVideoFrameCallback(atEachFrame);
  else setTimeout(atEachFrame, FRAME_MS);
  look(timeOf(frame));
}

function comeBack() {
  if (document.hidden) return;
  run = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  keepAwake(false);
  startCamera();
}

retry.addEventListener("click", comeBack);
stayAwake.addEventListener("click", () => keepAwake(true));
document.getElementById("reload").addEventListener("click", () => location.reload());
document.addEventListener("visibilitychange", comeBack);
setInterval(() => {
  const hasStopped = track && (track.readyState === "ended" || video.paused);
  if (hasStopped && retry.hidden && !document.hidden) startCamera();
}, RETRY_MS);
comeBack();
atEachFrame();
