// Talks to the server, and says why when it refuses.

import { labelled } from "./labels.js";
import { untilDrawn } from "./live.js";
import { hide, show } from "./menus.js";
import { tell } from "./narration.js";
import { _, inLanguage } from "./words.js";

const TOAST_MS = 6000;
const ANSWER_MS = 6000;
const UPLOAD_MS = 120000;
const RETRY_MS = 400;
const MOST_KEPT_ALIVE = 10000;
const TRIES = 3;

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  tell(message);
  hide(box);
  show(box);
  clearTimeout(box.timer);
  box.timer = setTimeout(() => hide(box), TOAST_MS);
}

// The server would lose something, and offers to go on all the same.
function ask(reason, label, agree) {
  const box = document.getElementById("ask");
  box.querySelector("p").textContent = reason;
  const [yes, no] = box.querySelectorAll("button");
  yes.textContent = label;
  yes.onclick = () => {
    hide(box);
    agree();
  };
  no.onclick = () => hide(box);
  show(box);
  no.focus();
}

async function request(path, body, tries) {
  const isFile = body instanceof Blob;
  const payload = isFile ? body : JSON.stringify(body);
  for (let left = tries; left > 0; left--) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), isFile ? UPLOAD_MS : ANSWER_MS);
    try {
      const response = await fetch(path, {
        method: "POST",
        body: payload,
        keepalive: !isFile && payload.length < MOST_KEPT_ALIVE, // a tap on a link both saves a field and leaves the page
        headers: isFile ? inLanguage : { ...inLanguage, "content-type": "application/json" },
        signal: giveUp.signal,
      });
      return await response.json().catch(() => ({ error: _("Something went wrong; nothing was changed.") }));
    } catch (error) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    } finally {
      clearTimeout(timer);
    }
  }
  return { error: _("The table cannot be reached. Check the screen before trying again.") };
}

function told(answer) {
  if (answer.go) location.assign(answer.go);
  if (answer.reload) location.reload();
  if (answer.error || answer.notice) toast(answer.error || answer.notice);
  return !answer.error;
}

export const post = async (path, body, tries = 1) => told(await request(path, body, tries));

let undrawn = 0;

// Whether a command has been given whose outcome the page does not show yet.
export const isBehind = () => undrawn > 0;

async function catchUpWith(sent) {
  undrawn++;
  if (await sent) await untilDrawn();
  else document.dispatchEvent(new Event("refused"));
  undrawn--;
  if (!isBehind()) document.dispatchEvent(new Event("caught-up"));
}

let queue = Promise.resolve();
const drawing = () => (document.getElementById("drawing") || { dataset: {} }).dataset.number;

// Commands go one at a time, in order. Each says which drawing of the page it was made on, and a retry keeps its id.
// `onDone` runs once the command has gone through, which may be only after a question has been answered.
export function send(name, args, { seen = drawing(), form = null, onDone = () => {}, holdsKeys = true } = {}) {
  const conclude = (isDone) => {
    if (isDone) onDone();
    return isDone;
  };
  if (name.startsWith("/")) return post(name, args).then(conclude);
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  queue = queue.then(async () => {
    const answer = await request("/api/commands", { id, name, args, seen }, TRIES);
    if (!answer.offer) return conclude(told(labelled(answer, form)));
    ask(answer.error, answer.offer.label, () => send(name, { ...args, ...answer.offer.args }, { seen, form, onDone }));
    return false;
  });
  if (holdsKeys) catchUpWith(queue);
  return queue;
}
