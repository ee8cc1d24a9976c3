// Says things once and in order: through the screen reader, or else aloud where that has been switched on.

const KEPT_MS = 10000; // a screen reader has long since queued it
const region = document.getElementById("announcements");

export const canSpeak = "speechSynthesis" in window;

function post(words) {
  const line = document.createElement("p");
  line.textContent = words;
  region.append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}

export function announce(words, isAloud) {
  if (!(isAloud && canSpeak)) return post(words);
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = document.documentElement.lang;
  // There may be no voice, or no tap yet to allow one.
  utterance.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || post(words);
  speechSynthesis.speak(utterance);
}

// iOS lets a page speak only once a tap has made it do so.
export const wakeVoice = () => canSpeak && speechSynthesis.speak(new SpeechSynthesisUtterance(""));

export const hush = () => canSpeak && speechSynthesis.cancel();
