// As much of Foundry's client as a dice module meets. It loads the module by its manifest. Local storage is its server.

import { Roll } from "./dice.js";

const MODULE = "/modules/adrenatray/";
const USER = "u1";
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const fetched = async (path) => (await fetch(MODULE + path)).json();
const stored = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;

const hooks = {};
const on = (name, hook) => (hooks[name] ??= []).push(hook);
const call = (name, ...args) => hooks[name]?.forEach((hook) => hook(...args));

class ChatMessage {
  isAuthor = true;
  isContentVisible = true;
  flavor = "";
  flags = {};
  rolls = [];
  whisper = [];

  constructor(data) {
    this.#take(data);
  }

  static async create(data) {
    const message = new ChatMessage(data);
    game.messages.contents.push(message);
    drawChat();
    call("createChatMessage", message, {}, USER);
    return message;
  }

  async update(data) {
    this.#take(data);
    drawChat();
  }

  async delete() {
    game.messages.contents = game.messages.contents.filter((each) => each !== this);
    drawChat();
  }

  // A message keeps only what survives as JSON.
  #take(data) {
    const { rolls, ...others } = JSON.parse(JSON.stringify(data));
    Object.assign(this, others, rolls && { rolls: rolls.map(Roll.fromData) });
  }
}

function drawChat() {
  localStorage.setItem("chat", JSON.stringify(game.messages.contents));
  const drawn = game.messages.contents.map((message) => {
    const html = element("li", { innerHTML: `<header>${message.flavor}</header><div class="content">${message.content}</div>` });
    call("renderChatMessageHTML", message, html);
    return html;
  });
  document.getElementById("chat").replaceChildren(...drawn);
}

const registered = { "core.diceConfiguration": { default: {} }, "core.rollMode": { default: "publicroll" } };
const settings = {
  register: (space, key, setting) => (registered[`${space}.${key}`] = setting),
  get: (space, key) => stored(`${space}.${key}`, registered[`${space}.${key}`].default),
  async set(space, key, value) {
    localStorage.setItem(`${space}.${key}`, JSON.stringify(value));
    registered[`${space}.${key}`].onChange?.(value);
  },
};

const manifest = await fetched("module.json");
const words = await fetched(manifest.languages[0].path);
const format = (key, values) => key.split(".").reduce((part, name) => part[name], words).replace(/{(\w+)}/g, (_, name) => values[name]);
const dice = Object.fromEntries([4, 6, 8, 10, 12, 20, 100].map((faces) => [`d${faces}`, {}]));

Object.assign(window, {
  Roll,
  ChatMessage,
  Hooks: { on, once: on },
  CONFIG: { Dice: { fulfillment: { dice, methods: {} } } },
  foundry: { utils: { randomID: () => crypto.randomUUID().slice(0, 8) } },
  ui: { notifications: { warn: (innerHTML) => document.getElementById("notifications").append(element("li", { innerHTML })) } },
  game: {
    settings,
    i18n: { format },
    release: { generation: 13 },
    user: { id: USER, name: "Player", character: { name: "Ann" } },
    messages: { contents: stored("chat", []).map((data) => new ChatMessage(data)) },
  },
  rollFromASheet: (formula, { whisper = [], ...options }) => void new Roll(formula).evaluate(options).then((roll) => roll.toMessage({ whisper })),
});

for (const style of manifest.styles) document.head.append(element("link", { rel: "stylesheet", href: MODULE + style }));
for (const script of manifest.esmodules) await import(MODULE + script);
call("init");
drawChat();
call("ready");
