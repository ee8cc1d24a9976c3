// Sends to chat the throws that nobody asked for, and follows their mends.

import { asHtml, ID, say } from "./common.js";
import { isReal, isTyped, numbersOf } from "./dice.js";
import { smallPictures } from "./marks.js";

const STALE_S = 300;

/**
 * @param {TrayEvent} event
 * @param {import("./tray.js").Tray} tray
 */
export async function followInChat({ type, id, campaign, time, roll }, tray) {
  const subject = `${campaign} ${id}`;
  const messages = /** @type {ChatMessage.Implementation[]} */ (/** @type {unknown} */ (game.messages.contents));
  const posted = messages.find((message) => message.flags.adrenatray?.subject === subject);
  if (posted && !posted.isAuthor) return;
  if (!roll) {
    await posted?.delete();
    return;
  }
  const isNews = type === "roll" && !roll.ref && Date.now() / 1000 - time < STALE_S;
  if (!posted && !(isNews && game.settings.get(ID, "strays"))) return;

  const flavor = asHtml(say(posted ? "Chat.Corrected" : "Chat.Told", { name: roll.name, title: roll.title }));
  const pictures = await smallPictures(tray, roll.picture ? [roll.picture] : []);
  const madeUp = isReal(roll) ? 0 : roll.dice.length;
  const flags = { adrenatray: { subject, madeUp, typed: isTyped(roll), pictures } };
  const rolled = asRoll(roll);
  const content = rolled ? String(rolled.total) : inWords(roll);
  if (posted) await posted.update({ flavor, flags, content, rolls: rolled ? [rolled] : [] });
  else if (rolled) await rolled.toMessage({ flavor, flags }); // which knows the chat's mode, in every version
  else await ChatMessage.create({ flavor, flags, content });
}

/**
 * Only if its result is the sum of its dice. Foundry would show any other with the wrong total.
 * @param {TrayRoll} roll
 */
function asRoll(roll) {
  const sizes = Object.entries(numbersOf(roll));
  const total = sizes.flatMap(([, numbers]) => numbers).reduce((sum, number) => sum + number, 0);
  if (!sizes.length || roll.result !== String(total)) return undefined;
  const plus = { class: "OperatorTerm", operator: "+", evaluated: true };
  const terms = sizes.flatMap(([size, numbers]) => [plus, thrownTerm(size, numbers)]).slice(1);
  const formula = sizes.map(([size, numbers]) => `${numbers.length}${size}`).join(" + ");
  // The published type of this data is out of date: it has `results`, and knows no operators.
  const data = /** @type {Roll.Data} */ (/** @type {unknown} */ ({ formula, terms, total, evaluated: true }));
  return Roll.defaultImplementation.fromData(data);
}

/**
 * @param {string} size
 * @param {number[]} numbers
 */
function thrownTerm(size, numbers) {
  const results = numbers.map((result) => ({ result, active: true }));
  return { class: "Die", number: numbers.length, faces: Number(size.slice(1)), results, method: ID, evaluated: true };
}

/** @param {TrayRoll} roll */
function inWords(roll) {
  const verdict = [roll.result, roll.alarm].filter(Boolean).join(", ");
  const faces = roll.dice.flatMap((die) => die.face ?? []).join(", ");
  const details = [faces, ...roll.lines].filter(Boolean).map((line) => `<p>${asHtml(line)}</p>`);
  return `<p><strong>${asHtml(verdict)}</strong></p>${details.join("")}`;
}
