// The label at the top of the screen: whether the tray is connected, what it waits for, and how to set it up.

import { anyUsesTheTray, ID, say, useTheTrayForAll } from "./common.js";
import { Tray } from "./tray.js";

/** @typedef {import("./waiting-roll.js").WaitingRoll} WaitingRoll */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 */
function make(tag, properties) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return element;
}

export class Label {
  #root = make("details", { id: ID });
  #summary = make("summary");
  #help = make("p", { role: "status" });
  #ask = make("button", { type: "button", textContent: say("AskAgain") });
  #useForAll = make("button", { type: "button", textContent: say("UseForAll"), onclick: useTheTrayForAll });
  #form = make("form");
  #link = make("input", { type: "password", placeholder: say("Link"), ariaLabel: say("Link"), autocomplete: "off" });

  /** @param {() => void} askNow */
  constructor(askNow) {
    this.#form.onsubmit = (event) => this.#connect(event);
    this.#form.append(this.#link, make("button", { type: "submit", textContent: say("Connect") }));
    this.#link.oninput = () => this.#link.setCustomValidity("");
    this.#ask.onclick = askNow;
    this.#root.append(this.#summary, this.#help, this.#ask, this.#useForAll, this.#form);
    document.body.append(this.#root);
  }

  /**
   * @param {boolean} hasLink
   * @param {boolean} isConnected
   * @param {WaitingRoll[]} waiting
   */
  show(hasLink, isConnected, waiting) {
    const held = waiting.find((roll) => roll.heldBecause);
    const state = hasLink ? stateOf(isConnected, waiting) : "NoLink";
    const dice = Object.entries(waiting[0]?.dice ?? {}).map(([size, count]) => `${count}${size}`);
    setText(this.#summary, say(`State.${state}`, { dice: dice.join(" + ") }));
    setText(this.#help, state === "Down" ? say("Help.Down") : (held?.heldBecause ?? ""));
    this.#ask.hidden = state !== "Held";
    this.#useForAll.hidden = state !== "Unused";
    this.#form.hidden = state !== "NoLink" && state !== "Down";
    if (state !== this.#root.dataset.state) {
      this.#root.dataset.state = state;
      if (state === "Held") this.#root.open = true;
      if (state === "Ready" || state === "Waiting") this.#root.open = false;
    }
  }

  /** @param {SubmitEvent} event */
  async #connect(event) {
    event.preventDefault();
    const link = this.#link.value.trim();
    if (!Tray.isLink(link)) {
      this.#link.setCustomValidity(say("Help.BadLink"));
      this.#link.reportValidity();
      return;
    }
    this.#link.value = "";
    await game.settings.set(ID, "link", link);
  }
}

/**
 * @param {boolean} isConnected
 * @param {WaitingRoll[]} waiting
 */
function stateOf(isConnected, waiting) {
  if (!isConnected) return "Down";
  if (waiting.some((roll) => roll.heldBecause)) return "Held";
  if (waiting.length) return "Waiting";
  return anyUsesTheTray() ? "Ready" : "Unused";
}

/**
 * Only if it differs, or a screen reader would say it again at every look.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
