// Keeps the tray's requests in step with the rolls that wait in Foundry, and gives each its own dice.

import { isChatPrivate, say, warn } from "./common.js";
import { Refusal } from "./tray.js";
import { WaitingRoll } from "./waiting-roll.js";

/** @typedef {import("./tray.js").Tray} Tray */

export class SheetRolls {
  /** @type {Map<foundry.applications.dice.RollResolver, WaitingRoll>} */
  #rolls = new Map();
  /** @type {Map<number, TrayRoll>} The throws that Foundry has had, by their id at the tray. */
  #used = new Map();
  /** A reload, a closed window or an Undo at the tray can leave a request that nothing waits for. */
  #mayHaveLeftovers = true;
  #prefix = `foundry.${game.user.id}.`;
  #changed;

  /** @param {() => void} changed Called when there is something to tell the tray. */
  constructor(changed) {
    this.#changed = changed;
  }

  get waiting() {
    return [...this.#rolls.values()].filter((roll) => roll.wantsDice);
  }

  get #refs() {
    return this.waiting.flatMap((roll) => roll.request?.ref ?? []);
  }

  look() {
    const before = this.#refs.join();
    const open = new Set(Roll.defaultImplementation.RESOLVERS.values());
    for (const [resolver, roll] of this.#rolls) {
      if (open.has(resolver)) continue;
      roll.giveUp();
      this.#rolls.delete(resolver);
    }
    for (const resolver of open) {
      const roll = this.#rolls.get(resolver) ?? this.#follow(resolver);
      roll.look();
      if (isChatPrivate()) roll.isPrivate = true;
      if (roll.wantsDice && !roll.request && !roll.heldBecause) roll.prepare(this.#prefix + foundry.utils.randomID());
    }
    if (this.#refs.join() !== before) {
      this.#mayHaveLeftovers = true;
      this.#changed();
    }
  }

  /** Only the roll whose reason the label shows. Another may be private. */
  release() {
    this.waiting.find((roll) => roll.heldBecause)?.release();
    this.look();
  }

  /**
   * Throws if the tray is not reached. Calling it again then goes on from there.
   * @param {Tray} tray
   */
  async tell(tray) {
    const atTheTray = await tray.waiting();
    if (this.#mayHaveLeftovers) await this.#withdrawLeftovers(tray, atTheTray);
    for (const roll of this.waiting) {
      if (roll.request && !atTheTray.includes(roll.request.ref)) await this.#pursue(tray, roll, roll.request);
      else if (roll.request) roll.request.isSent = true;
    }
  }

  /** @param {Tray} tray */
  withdrawAll(tray) {
    return Promise.allSettled(this.#refs.map((ref) => tray.withdraw(ref)));
  }

  /** @param {TrayEvent} event */
  hear({ id, roll: thrown }) {
    const used = this.#used.get(id);
    if (!thrown) {
      if (used) warn("Undone", { title: used.title });
      this.#used.delete(id);
      return;
    }
    if (!thrown.ref?.startsWith(this.#prefix)) return;
    this.look();
    const told = { title: thrown.title, result: thrown.result };
    const roll = this.waiting.find((each) => each.request?.ref === thrown.ref);
    this.#used.set(id, thrown);
    if (roll) roll.take(thrown);
    else if (used?.ref !== thrown.ref) warn("Late", told);
    else if (used.result !== thrown.result) warn("Mended", told);
    this.look();
  }

  /** @param {foundry.applications.dice.RollResolver} resolver */
  #follow(resolver) {
    const roll = new WaitingRoll(resolver, () => queueMicrotask(() => this.look()));
    this.#rolls.set(resolver, roll);
    return roll;
  }

  /**
   * @param {Tray} tray
   * @param {string[]} atTheTray
   */
  async #withdrawLeftovers(tray, atTheTray) {
    const wanted = this.#refs;
    for (const ref of atTheTray) {
      if (ref.startsWith(this.#prefix) && !wanted.includes(ref)) await tray.withdraw(ref);
    }
    this.#mayHaveLeftovers = this.#refs.join() !== wanted.join();
  }

  /**
   * For a request that is not in the tray's queue: it is new, or its answer was missed, or it is gone.
   * @param {Tray} tray
   * @param {WaitingRoll} roll
   * @param {NonNullable<WaitingRoll["request"]>} request
   */
  async #pursue(tray, roll, request) {
    const { ref, isSent } = request;
    const name = game.user.character?.name ?? game.user.name;
    try {
      const answer = await (isSent ? tray.lookUp(ref) : tray.ask({ ref, dice: roll.dice, title: roll.title, name }));
      request.isSent = true;
      if (answer && roll.request === request) this.hear(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (roll.request === request) roll.hold(isSent ? say("Held.Gone", { formula: roll.formula }) : error.message);
    }
  }
}
