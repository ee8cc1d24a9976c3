// Says under each roll in chat whether its dice were real, with the picture of the throw.

import { optionsOf, say, usesTheTray, warn } from "./common.js";

const PICTURE_WIDTH = 280;
const PICTURE_QUALITY = 0.7;
const MOST_PICTURES = 3;
const JPEG = "data:image/jpeg;base64,";

/** @param {foundry.dice.terms.DiceTerm} term */
const noteOf = (term) => optionsOf(term).adrenatray;

/**
 * Every die that should have come from the tray and did not is counted here, whatever the cause.
 * @param {ChatMessage.Implementation} message
 * @param {import("./tray.js").Tray | undefined} tray
 */
export async function markOwn(message, tray) {
  if (message.flags.adrenatray) return;
  const all = message.rolls.flatMap((roll) => roll.dice);
  if (!all.some((term) => noteOf(term) || usesTheTray(term.denomination))) return;
  if (all.some((term) => !noteOf(term) && usesTheTray(term.denomination))) warn("NotAsked");
  if (message.whisper.length && all.some((term) => noteOf(term)?.shownUnasked)) warn("Shown");
  const notTyped = all.filter((term) => term.method !== "manual");
  const madeUp = notTyped.reduce((sum, term) => sum + term.results.length - (noteOf(term)?.real ?? 0), 0);
  const typed = all.some((term) => term.method === "manual" || noteOf(term)?.typed);
  const paths = new Set(all.flatMap((term) => noteOf(term)?.pictures ?? []));
  const pictures = tray ? await smallPictures(tray, [...paths].slice(0, MOST_PICTURES)) : [];
  await message.update({ flags: { adrenatray: { madeUp, typed, pictures } } });
}

/**
 * They go into the message itself, since other players cannot reach this tray.
 * @param {import("./tray.js").Tray} tray
 * @param {string[]} paths
 */
export async function smallPictures(tray, paths) {
  const tries = await Promise.allSettled(paths.map(async (path) => shrunk(await tray.picture(path))));
  return tries.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
}

/** @param {Blob} jpeg */
async function shrunk(jpeg) {
  const picture = await createImageBitmap(jpeg);
  const height = Math.round((PICTURE_WIDTH * picture.height) / picture.width);
  const canvas = Object.assign(document.createElement("canvas"), { width: PICTURE_WIDTH, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, PICTURE_WIDTH, height);
  return canvas.toDataURL("image/jpeg", PICTURE_QUALITY);
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function drawMark(message, html) {
  const mark = message.flags.adrenatray;
  if (!mark || !message.isContentVisible) return;
  const { madeUp = 0, typed = false, pictures = [] } = mark;
  const figure = Object.assign(document.createElement("figure"), { className: "adrenatray-mark" });
  figure.classList.toggle("made-up", madeUp > 0);
  for (const src of pictures.filter((each) => each.startsWith(JPEG))) {
    figure.append(Object.assign(document.createElement("img"), { src, alt: say("Chat.Picture") }));
  }
  const real = typed ? "Chat.Typed" : "Chat.Real";
  const textContent = say(madeUp > 0 ? "Chat.MadeUp" : real, { count: String(madeUp) });
  figure.append(Object.assign(document.createElement("figcaption"), { textContent }));
  html.append(figure);
}
