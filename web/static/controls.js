// Any element with data-do sends that command. Its arguments are data-args, plus a form's fields or a field's value.

import { refreshFields } from "./morph.js";
import { post, send, toast } from "./send.js";

const MOST_TEXT = 200_000;
const DOUBLE_TAP_MS = 400;
const argsOf = (element) => JSON.parse(element.dataset.args ?? "{}");

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.multiple) return [...field.selectedOptions].map((option) => option.value);
  if ("list" in field.dataset) return field.value.split(",").map((part) => part.trim()).filter(Boolean);
  return field.value;
}

function fieldsOf(form) {
  const args = {};
  for (const field of form.elements) {
    if (!field.name) continue;
    const [name, key] = field.name.split(".");
    if (name.endsWith("[]")) {
      const values = (args[name.slice(0, -2)] ??= []);
      if (field.value && (field.type !== "checkbox" || field.checked)) values.push(field.value);
    } else if (valueOf(field) !== "") {
      if (key) (args[name] ??= {})[key] = valueOf(field);
      else args[name] = valueOf(field);
    }
  }
  return args;
}

async function sendFile(field) {
  const [file] = field.files;
  if (!file) return;
  if (field.dataset.do.startsWith("/")) await post(field.dataset.do, file);
  else if (file.size > MOST_TEXT) toast(`${file.name} is larger than ${MOST_TEXT / 1000} kB.`);
  else {
    try {
      await send(field.dataset.do, { text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) });
    } catch {
      toast(`${file.name} is not UTF-8 text: save it again as UTF-8.`);
    }
  }
  field.value = "";
}

// The first tap on a question brings up the next, and the second half of a double tap must not answer that one.
let answeredAt = -Infinity;

function isDoubledAnswer(button, event) {
  if (!button.closest(".doubt")) return false;
  if (event.timeStamp - answeredAt < DOUBLE_TAP_MS) return true;
  answeredAt = event.timeStamp;
  return false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (!button || isDoubledAnswer(button, event)) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  button.closest("[popover]:not(.stays)")?.hidePopover();
  send(button.dataset.do, argsOf(button));
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const args = { ...argsOf(form), ...fieldsOf(form), ...(event.submitter ? argsOf(event.submitter) : {}) };
  if (await send(form.dataset.do, args)) {
    form.reset();
    form.closest("[popover]:not(.stays)")?.hidePopover();
  }
});

document.addEventListener("input", (event) => (event.target.typing = true));
document.addEventListener("focusout", (event) => (event.target.typing = false));
document.addEventListener("focusin", (event) => event.target.matches("input[type=number]") && event.target.select());

document.addEventListener("change", async ({ target: field }) => {
  if (!field.matches("[data-do]:not(form)")) return;
  if (field.type === "file") return sendFile(field);
  const group = field.dataset.group && [...document.querySelectorAll(`[data-group="${field.dataset.group}"]`)];
  const value = !group
    ? valueOf(field)
    : field.type === "checkbox"
      ? group.filter((each) => each.checked).map((each) => each.value)
      : Object.fromEntries(group.map((each) => [each.name, each.value || 0]));
  const sent = send(field.dataset.do, { ...argsOf(field), [field.dataset.as ?? "value"]: value });
  field.typing = false;
  if (!(await sent)) refreshFields(document);
});

// A key presses whichever button on the page carries it.
document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, textarea") || event.altKey) return;
  if (event.key === "Enter" && event.target.closest("button, a, summary")) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key && each.checkVisibility());
  if (button) {
    event.preventDefault();
    button.click();
  }
});

document.addEventListener("toggle", (event) => event.newState === "open" && event.target.matches("[popover].menu") && event.target.querySelector("input, select, button")?.focus(), true);
