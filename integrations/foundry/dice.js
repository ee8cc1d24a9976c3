// From the faces that are printed on real dice to the numbers that Foundry wants.

const TENS = "d100";
const ONES = "d10";
const AT_THE_TRAY = ["d4", "d6", "d8", ONES, "d12", "d20", TENS];
const MOST_AT_ONCE = 59; // with a d100's second die, that is the tray's limit

/**
 * A d10's 0 is 10. One tens die and one d10 are a d100, from 1 to 100.
 * @param {TrayRoll} roll
 * @returns {Record<string, number[]>} By size. Dice that were only counted are left out.
 */
export function numbersOf(roll) {
  /** @type {Record<string, number[]>} */
  const faces = {};
  for (const { shape, face } of roll.dice) {
    if (face !== null) (faces[shape] ??= []).push(face);
  }
  const { [TENS]: tens = [], [ONES]: ones = [], ...others } = faces;
  if (tens.length === 1 && ones.length === 1) return { ...others, [TENS]: [tens[0] + ones[0] || 100] };
  if (tens.length || !ones.length) return others;
  return { ...others, [ONES]: ones.map((face) => face || 10) };
}

/** @param {TrayRoll} roll */
export const isReal = (roll) => !roll.sources.includes("virtual dice");

/** @param {TrayRoll} roll */
export const isTyped = (roll) => roll.sources.includes("keypad") || roll.sources.includes("counts");

/**
 * As many of the wanted dice as can be told apart in one throw. Real dice come in no order, so two terms of one size,
 * such as 1d6[fire] + 1d6[cold], are thrown one after the other.
 * @template {{size: string, left: number}} Want
 * @param {Want[]} wants
 * @returns {Map<Want, number>}
 */
export function nextThrow(wants) {
  const counts = new Map();
  const taken = new Set();
  let room = MOST_AT_ONCE;
  for (const want of wants) {
    const shape = want.size === TENS ? ONES : want.size;
    if (!AT_THE_TRAY.includes(shape) || taken.has(shape) || !room) continue;
    const count = Math.min(want.size === TENS ? 1 : want.left, room);
    counts.set(want, count);
    taken.add(shape);
    room -= count;
  }
  return counts;
}
