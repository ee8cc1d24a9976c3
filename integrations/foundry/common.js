// What every part of the module needs from Foundry.

export const ID = "adrenatray";

/**
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
export const say = (key, values = {}) => game.i18n.format(`ADRENATRAY.${key}`, values);

/** @param {string} text */
export function asHtml(text) {
  return Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
}

/**
 * It stays until it is dismissed, since each is about a number that cannot be trusted.
 * @param {string} key
 * @param {Record<string, string>} [values]
 */
export function warn(key, values) {
  ui.notifications.warn(asHtml(say(`Warn.${key}`, values)), { permanent: true });
}

/**
 * What the tray gave a term. It has no note if the tray was never asked.
 * @param {{options: object}} term
 */
export const optionsOf = (term) => /** @type {{adrenatray?: TermNote}} */ (term.options);

/** @returns {Record<string, string | undefined>} */
const methods = () => game.settings.get("core", "diceConfiguration") ?? {};

const sizes = () => Object.keys(CONFIG.Dice.fulfillment.dice);

/** @param {string} size */
export const usesTheTray = (size) => sizes().includes(size) && (methods()[size] || methods().default) === ID;

export const anyUsesTheTray = () => sizes().some(usesTheTray);

export async function useTheTrayForAll() {
  const ours = Object.fromEntries(sizes().map((size) => [size, ID]));
  await game.settings.set("core", "diceConfiguration", { ...game.settings.get("core", "diceConfiguration"), ...ours });
}

const FIRST_WITH_MESSAGE_MODE = 14;

export function isChatPrivate() {
  const setting = game.release.generation >= FIRST_WITH_MESSAGE_MODE ? "messageMode" : "rollMode";
  return /gm|blind|self/.test(String(game.settings.get("core", setting)));
}
