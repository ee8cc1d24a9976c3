// A button, form or upload with data-do sends that command. Its arguments are data-args, plus a form's fields.

import { hide, menusAround, sharedArgs } from "./menus.js";
import { post, send, toast } from "./send.js";
import { _ } from "./words.js";

const MOST_TEXT = 200000;
export const argsOf = (element) => ({ ...sharedArgs(element), ...JSON.parse(element.dataset.args || "{}") });

export function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (!("list" in field.dataset)) return meant(field, field.value);
  return field.value.split(",").map((part) => meant(field, part.trim())).filter(Boolean);
}

// A suggestion that is typed out as it is shown stands for the name that commands know.
function meant({ list }, value) {
  const option = list && [...list.options].find(({ text }) => text.toLowerCase() === value.trim().toLowerCase());
  return option ? option.value : value;
}

function argsIn(form) {
  const args = {};
  for (const field of form.elements) {
    const isTicked = !["checkbox", "radio"].includes(field.type) || field.checked;
    if (!field.name || (field.type === "radio" && !isTicked)) continue;
    const [name, table] = field.name.split(".").reverse();
    const into = table ? (args[table] = args[table] || {}) : args;
    if (name.endsWith("[]")) {
      const list = name.slice(0, -2);
      into[list] = into[list] || [];
      if (field.value && isTicked) into[list].push(field.value);
    } else if (valueOf(field) !== "") {
      into[name] = valueOf(field);
    }
  }
  return args;
}

async function sendText(command, file) {
  if (file.size > MOST_TEXT) return toast(_("{file} is larger than {most} kB.", { file: file.name, most: MOST_TEXT / 1000 }));
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await new Response(file).arrayBuffer());
    return await send(command, { text });
  } catch (error) {
    return toast(_("{file} is not UTF-8 text: save it again as UTF-8.", { file: file.name }));
  }
}

// Returns what to do once the element's command has gone through, by when the element itself may be gone.
function followUp(element) {
  const row = element.closest("[data-leads-to]");
  const address = row && row.dataset.leadsTo;
  return () => address && address !== location.pathname + location.search && location.assign(address);
}

const sending = new Set();

async function sendFile(field) {
  const [file] = field.files;
  const target = field.dataset.do;
  if (!file || sending.has(target)) return;
  const note = document.getElementById("sending");
  sending.add(target);
  note.textContent = file.type.startsWith("image/") ? _("Sending the photo…") : _("Sending {file}…", { file: file.name });
  note.hidden = false;
  field.dispatchEvent(new CustomEvent("sending", { bubbles: true }));
  const goOn = followUp(field);
  if (await (target.startsWith("/") ? post(target, file, Number(field.dataset.tries || 1)) : sendText(target, file))) goOn();
  sending.delete(target);
  note.hidden = !sending.size;
  field.value = "";
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  send(button.dataset.do, argsOf(button), { onDone: followUp(button) });
  menusAround(button).forEach(hide);
});

// Before iOS 15.4 a form is not told which button sent it.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=submit]");
  if (button && button.form) button.form.pressed = button;
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.do) return;
  event.preventDefault();
  const args = { ...argsOf(form), ...argsIn(form), ...(form.pressed ? argsOf(form.pressed) : {}) };
  const goOn = followUp(form);
  const menus = menusAround(form); // now, since the page may be drawn without this form before the answer comes
  const onDone = () => {
    form.reset();
    menus.forEach(hide);
    goOn();
  };
  for (const menu of menus) menu.isClosing = true;
  await send(form.dataset.do, args, { form, onDone });
  for (const menu of menus) menu.isClosing = false;
});

document.addEventListener("change", ({ target }) => target.matches("[type=file][data-do]") && sendFile(target));
