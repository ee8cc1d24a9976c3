// Registers Adrenatray as a way to roll dice, and keeps it connected.

import { ID, warn } from "./common.js";
import { Label } from "./label.js";
import { drawMark, markOwn } from "./marks.js";
import { SheetRolls } from "./sheet-rolls.js";
import { followInChat } from "./strays.js";
import { Tray } from "./tray.js";

const LOOK_MS = 200; // no hook is certain to announce a roll's window
const HEARTBEAT_MS = 2000;
const FIRST_WITH_HTML_HOOK = 13;

class Connection {
  /** @type {Tray | undefined} */
  tray;
  #isConnected = false;
  #isTelling = false;
  #hasMoreToTell = false;
  #rolls = new SheetRolls(() => this.#tell());
  #label = new Label(() => this.#rolls.release());
  /** @type {WeakSet<object>} Rolls whose user has been told that the tray is not there. */
  #warned = new WeakSet();
  /** @type {Promise<void>} */
  #chat = Promise.resolve();

  constructor() {
    this.takeUpTheLink();
    setInterval(() => this.#look(), LOOK_MS);
    setInterval(() => this.#tell(), HEARTBEAT_MS);
    addEventListener("pagehide", () => this.tray && this.#rolls.withdrawAll(this.tray));
  }

  takeUpTheLink() {
    const link = game.settings.get(ID, "link");
    this.tray?.close();
    this.tray = Tray.isLink(link) ? new Tray(link, (event) => this.#hear(event)) : undefined;
    this.#isConnected = false;
    this.#tell();
  }

  #look() {
    this.#rolls.look();
    this.#label.show(this.tray !== undefined, this.#isConnected, this.#rolls.waiting);
  }

  /** One conversation at a time, so that a withdrawal never overtakes its request. */
  async #tell() {
    this.#hasMoreToTell = true;
    if (this.#isTelling) return;
    this.#isTelling = true;
    while (this.#hasMoreToTell) {
      this.#hasMoreToTell = false;
      this.#isConnected = await this.#reach();
      if (!this.#isConnected) this.#warnOfWaiting();
    }
    this.#isTelling = false;
  }

  async #reach() {
    if (!this.tray) return false;
    try {
      await this.#rolls.tell(this.tray);
      return true;
    } catch (error) {
      if (this.#isConnected) console.warn("Adrenatray is not reached", error);
      return false;
    }
  }

  #warnOfWaiting() {
    for (const roll of this.#rolls.waiting) {
      if (!this.#warned.has(roll)) warn("Down", { formula: roll.formula });
      this.#warned.add(roll);
    }
  }

  /** @param {TrayEvent} event */
  #hear(event) {
    const tray = this.tray;
    this.#rolls.hear(event);
    if (tray) this.#chat = this.#chat.then(() => followInChat(event, tray)).catch(console.error);
  }
}

/** @type {Connection | undefined} */
let connection;

Hooks.once("init", () => {
  /** @type {Omit<CONFIG.Dice.FulfillmentMethod, "resolver">} The types require that, but Foundry does not. */
  const method = { label: "ADRENATRAY.Name", icon: '<i class="fas fa-camera"></i>', interactive: true };
  Object.assign(CONFIG.Dice.fulfillment.methods, { [ID]: method });
  game.settings.register(ID, "link", {
    name: "ADRENATRAY.Link",
    hint: "ADRENATRAY.LinkHint",
    scope: "client",
    config: true,
    type: String,
    default: "",
    onChange: () => connection?.takeUpTheLink(),
  });
  game.settings.register(ID, "strays", {
    name: "ADRENATRAY.Strays",
    hint: "ADRENATRAY.StraysHint",
    scope: "client",
    config: true,
    type: Boolean,
    default: false,
  });
  if (game.release.generation >= FIRST_WITH_HTML_HOOK) Hooks.on("renderChatMessageHTML", drawMark);
  else Hooks.on("renderChatMessage", (message, html) => drawMark(message, html[0]));
});

Hooks.once("ready", () => {
  connection = new Connection();
});

Hooks.on("createChatMessage", (message, _, userId) => {
  if (userId === game.user.id) markOwn(message, connection?.tray);
});
