// One roll whose window is open in Foundry, and the dice that it still wants from the tray.

import { ID, optionsOf, say, warn } from "./common.js";
import { isReal, isTyped, nextThrow, numbersOf } from "./dice.js";

/** @typedef {foundry.applications.dice.RollResolver} Resolver */
/** @typedef {foundry.dice.terms.DiceTerm} Term */
/**
 * @typedef {object} Want Empty slots of one term.
 * @property {Term} term
 * @property {string} size
 * @property {number} left
 * @property {number} had The term's results when it came to want these.
 */

export class WaitingRoll {
  /** Why the tray is not being asked, until the user says to ask. */
  heldBecause = "";
  isPrivate = false;
  #mayBeShown = false;
  /** @type {{ref: string, counts: Map<Want, number>, isSent: boolean} | undefined} */
  request;
  #resolver;
  /** @type {Want[]} */
  #wants = [];
  /** @type {Set<Term>} */
  #terms = new Set();

  /**
   * @param {Resolver} resolver
   * @param {() => void} wantsMore
   */
  constructor(resolver, wantsMore) {
    this.#resolver = resolver;
    // An explosion or a reroll adds a slot through this method, and nothing announces that.
    const resolveResult = resolver.resolveResult.bind(resolver);
    resolver.resolveResult = (term, method, options) => {
      const result = resolveResult(term, method, options);
      if (method === ID) {
        this.#want(term, 1);
        wantsMore();
      }
      return result;
    };
  }

  get formula() {
    return this.#resolver.roll.formula;
  }

  get wantsDice() {
    return this.#wants.length > 0;
  }

  /** The sizes and counts of its request. */
  get dice() {
    return Object.fromEntries([...(this.request?.counts ?? [])].map(([want, count]) => [want.size, count]));
  }

  get title() {
    return this.#wants.some((want) => want.had) ? say("OneMore", { formula: this.formula }) : this.formula;
  }

  /** Takes in what its window now shows. */
  look() {
    if (!this.#resolver.rendered) return;
    const stillEmpty = this.#wants.filter((want) => want.term.results.length === want.had);
    if (stillEmpty.length < this.#wants.length) {
      this.giveUp();
      this.#wants = stillEmpty;
    }
    for (const { term, method } of this.#resolver.fulfillable.values()) {
      if (method === ID && !this.#terms.has(term)) this.#want(term, Math.abs(term.number ?? 1) - term.results.length);
    }
  }

  /** Foundry has filled the empty slots by itself. */
  giveUp() {
    if (this.wantsDice) warn("MadeUp", { formula: this.formula });
    this.request = undefined;
    this.heldBecause = "";
  }

  /** @param {string} ref */
  prepare(ref) {
    if (this.isPrivate && !this.#mayBeShown) {
      this.hold(say("Held.Private"));
      return;
    }
    const counts = nextThrow(this.#wants);
    if (counts.size) this.request = { ref, counts, isSent: false };
    else this.hold(say("Held.NoSuchDie", { size: this.#wants[0].size }));
  }

  /** @param {string} reason */
  hold(reason) {
    this.request = undefined;
    this.heldBecause = reason;
  }

  release() {
    if (this.heldBecause === say("Held.Private")) this.#mayBeShown = true;
    this.heldBecause = "";
  }

  /**
   * Whatever the GM accepted too few of is asked for again.
   * @param {TrayRoll} thrown
   */
  take(thrown) {
    const counts = this.request?.counts ?? [];
    const numbers = numbersOf(thrown);
    this.request = undefined;
    for (const [want, count] of counts) {
      const given = numbers[want.size] ?? [];
      if (given.length > count) this.hold(say("Held.TooMany", { formula: this.formula }));
      else for (const number of given) this.#fill(want, number, thrown);
    }
    this.#wants = this.#wants.filter((want) => want.left > 0);
  }

  /**
   * @param {Term} term
   * @param {number} count
   */
  #want(term, count) {
    this.#terms.add(term);
    optionsOf(term).adrenatray ??= { real: 0, typed: false, pictures: [] };
    if (count > 0) this.#wants.push({ term, size: term.denomination, left: count, had: term.results.length });
  }

  /**
   * `Roll.registerResult` would reach only the first open window, so this goes to the roll's own.
   * @param {Want} want
   * @param {number} number
   * @param {TrayRoll} thrown
   */
  #fill(want, number, thrown) {
    if (!this.#resolver.registerResult(ID, want.size, number)) {
      this.hold(say("Held.NotTaken", { formula: this.formula }));
      return;
    }
    want.left--;
    const note = optionsOf(want.term).adrenatray;
    if (!note) return;
    if (!this.#mayBeShown) note.shownUnasked = true;
    if (isReal(thrown)) note.real++;
    if (isTyped(thrown)) note.typed = true;
    if (thrown.picture && !note.pictures.includes(thrown.picture)) note.pictures.push(thrown.picture);
  }
}
