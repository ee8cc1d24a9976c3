// Each cue is a few notes made on the spot: [starts at, lasts, from Hz, to Hz, wave]. Times are in seconds.

const CUES = {
  kill: [[0, 0.22, 150, 40, "triangle"]],
  trouble: [[0, 0.5, 233, 220, "sawtooth"], [0, 0.5, 165, 156, "sawtooth"]],
  skill: [[0, 0.14, 392, 392, "triangle"], [0.12, 0.14, 523, 523, "triangle"], [0.24, 0.5, 784, 784, "triangle"]],
  wave: [[0, 1.3, 70, 105, "sawtooth"], [0.15, 1.3, 98, 62, "sawtooth"], [0.4, 1, 131, 82, "sawtooth"]],
  fall: [[0, 0.9, 330, 70, "square"], [0.8, 0.35, 80, 35, "triangle"]],
  victory: [[0, 0.2, 262, 262, "square"], [0.2, 0.2, 330, 330, "square"], [0.4, 0.8, 392, 392, "square"], [0.4, 0.8, 523, 523, "triangle"]],
};
const LOUDNESS = 0.2;
const BETWEEN_CUES_S = 0.35;
const MUFFLED_HZ = 1400;
let audio;

export function wake() {
  audio = audio || new (window.AudioContext || window.webkitAudioContext)();
  audio.resume();
  play(["kill"]);
}

export function play(cues) {
  if (!audio) return;
  cues.filter((cue) => cue in CUES).forEach((cue, place) => {
    for (const note of CUES[cue]) sing(audio.currentTime + place * BETWEEN_CUES_S, note);
  });
}

function sing(now, [after, lasts, from, to, wave]) {
  const [start, end] = [now + after, now + after + lasts];
  const voice = audio.createOscillator();
  const muffler = audio.createBiquadFilter();
  const level = audio.createGain();
  voice.type = wave;
  voice.frequency.setValueAtTime(from, start);
  voice.frequency.exponentialRampToValueAtTime(to, end);
  muffler.frequency.value = MUFFLED_HZ;
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(LOUDNESS, start + 0.02);
  level.gain.exponentialRampToValueAtTime(0.002, end);
  voice.connect(muffler).connect(level).connect(audio.destination);
  voice.start(start);
  voice.stop(end);
}
