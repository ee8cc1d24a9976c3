// Rolls as Foundry resolves them: a window with a slot for each die, and later one more slot for each explosion or reroll.

const TERM = /(\d+)d(\d+)(kh|x|r1)?(?:\[\w+\])?|(\d+)/g;
const DRAWING_MS = 50;
const MADE_UP = 3; // every number that it would take at random, which it does silently

class Die {
  constructor({ number, faces, modifier, method, results = [], options = {} }) {
    Object.assign(this, { number, faces, modifier, method, results, options });
  }

  get denomination() {
    return `d${this.faces}`;
  }

  get total() {
    const active = this.results.filter((each) => each.active).map((each) => each.result);
    return this.modifier === "kh" ? Math.max(...active) : active.reduce((sum, result) => sum + result, 0);
  }

  add(result) {
    this.results.push({ result: result ?? MADE_UP, active: true });
  }

  async evaluate(resolver) {
    const more = async (options) => this.add(await resolver?.resolveResult(this, this.method, options));
    while (this.results.length < this.number) this.add();
    for (const each of this.modifier === "r1" ? [...this.results] : []) {
      each.active = each.result !== 1;
      if (!each.active) await more({ reroll: true });
    }
    for (const each of this.modifier === "x" ? this.results : []) {
      if (each.result === this.faces) await more({ explode: true });
    }
  }
}

class RollResolver {
  rendered = false;
  fulfillable = new Map();
  #slots = [];
  #window = document.createElement("section");

  constructor(roll) {
    this.roll = roll;
  }

  async awaitFulfillment(terms) {
    for (const [id, term] of terms.entries()) this.fulfillable.set(String(id), { id, term, method: term.method });
    Roll.RESOLVERS.set(this.roll, this);
    await new Promise((drawn) => setTimeout(drawn, DRAWING_MS));
    const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
    this.#window.append(this.roll.formula, button("Submit", () => this.#submit()), button("Close", () => this.close()));
    document.getElementById("windows").append(this.#window);
    this.rendered = true;
    const slots = terms.flatMap((term) => Array.from({ length: term.number }, () => this.#slot(term, (result) => term.add(result))));
    await Promise.all(slots);
  }

  async resolveResult(term) {
    if (this.rendered) return this.#slot(term, (result) => result);
  }

  registerResult(method, denomination, result) {
    if (!this.rendered) return undefined;
    const fits = ({ term, value }) => value === undefined && term.method === method && term.denomination === denomination;
    const slot = this.#slots.find(fits);
    if (!slot) {
      ui.notifications.warn(`${denomination} was not needed`);
      return false;
    }
    slot.value = result;
    if (this.#slots.every(({ value }) => value !== undefined)) this.#submit();
    return true;
  }

  close() {
    this.#submit();
    this.rendered = false;
    this.#window.remove();
    Roll.RESOLVERS.delete(this.roll);
  }

  #slot(term, take) {
    return new Promise((resolve) => this.#slots.push({ term, submit: (value) => resolve(take(value)) }));
  }

  #submit() {
    for (const { submit, value } of this.#slots.splice(0)) submit(value);
  }
}

export class Roll {
  static RESOLVERS = new Map();
  static defaultImplementation = Roll;
  dice = [];
  #bonus = 0;

  constructor(formula) {
    this.formula = formula;
    for (const [, number, faces, modifier, bonus] of formula.matchAll(TERM)) {
      if (bonus) this.#bonus += Number(bonus);
      else this.dice.push(new Die({ number: Number(number), faces: Number(faces), modifier }));
    }
  }

  static fromData({ formula, terms, total, evaluated }) {
    if (!evaluated) throw new Error("It would be rolled again");
    const dice = terms.filter((term) => term.class === "Die").map((term) => new Die(term));
    return Object.assign(new Roll(formula), { dice, total });
  }

  // It reaches only the first open window.
  static registerResult(...args) {
    return [...Roll.RESOLVERS.values()][0]?.registerResult(...args);
  }

  toJSON() {
    const terms = this.dice.map((die) => ({ class: "Die", ...die }));
    return { formula: this.formula, terms, total: this.total, evaluated: true };
  }

  async evaluate({ allowInteractive = true } = {}) {
    const methods = game.settings.get("core", "diceConfiguration");
    for (const die of this.dice) die.method = methods[die.denomination] || methods.default;
    const asked = this.dice.filter((die) => allowInteractive && CONFIG.Dice.fulfillment.methods[die.method]?.interactive);
    const resolver = asked.length ? new RollResolver(this) : undefined;
    await resolver?.awaitFulfillment(asked);
    for (const die of this.dice) await die.evaluate(asked.includes(die) ? resolver : undefined);
    resolver?.close();
    this.total = this.dice.reduce((sum, die) => sum + die.total, this.#bonus);
    return this;
  }

  toMessage(data) {
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] });
  }
}
