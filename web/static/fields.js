// A field with data-do sends that command, with its value, whenever it is changed.

import { argsOf, valueOf } from "./controls.js";
import { untilDrawn } from "./live.js";
import { send } from "./send.js";
import { _ } from "./words.js";

export const isUnsaved = (field) => field.validity.customError;

// Each shows the table's value again, unless it holds something that the table has not got yet.
export function refreshFields() {
  for (const field of document.querySelectorAll("input[data-do], select[data-do], textarea[data-do]")) {
    if (field.type === "file" || field.typing || field.unanswered || isUnsaved(field)) continue;
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

document.addEventListener("input", (event) => (event.target.typing = true));
document.addEventListener("focusout", (event) => (event.target.typing = false));
document.addEventListener("focusin", (event) => event.target.matches("input[type=number]") && event.target.select());

function groupValue(field) {
  const group = [...document.querySelectorAll(`[data-group="${field.dataset.group}"]`)];
  if (field.type === "checkbox") return group.filter((each) => each.checked).map((each) => each.value);
  return Object.fromEntries(group.map((each) => [each.name, each.value || 0]));
}

// A number field does not show a script its plus sign, so that is noted as it is typed.
document.addEventListener("input", ({ target, data }) => {
  if (data && data.startsWith("+")) target.hasPlus = true;
  else if (!target.value) target.hasPlus = false;
});
document.addEventListener("focusin", ({ target }) => (target.hasPlus = false));

// Typed over a number that cannot be negative, -7 takes 7 off and +7 adds it.
function changeOf(field) {
  const value = field.dataset.group ? groupValue(field) : valueOf(field);
  const isRelative = "takesSigns" in field.dataset && (field.hasPlus || value.startsWith("-"));
  return { [isRelative ? "by" : field.dataset.as || "value"]: value };
}

async function sendField(field) {
  field.isBrowsed = false;
  const change = changeOf(field);
  field.hasPlus = false;
  field.typing = false;
  field.setCustomValidity("");
  field.unanswered = (field.unanswered || 0) + 1;
  const isDone = await send(field.dataset.do, { ...argsOf(field), ...change }, { seen: null });
  if (isDone) field.dispatchEvent(new Event("saved", { bubbles: true }));
  // A number is soon typed again, but a page of notes is not: it stays, and is sent again when the cursor next leaves it.
  if (!isDone && field.matches("textarea")) field.setCustomValidity(_("Not saved yet"));
  if (isDone) await untilDrawn();
  field.unanswered--;
  refreshFields();
}

document.addEventListener("change", ({ target: field }) => {
  if (!field.matches("[data-do]:not(form):not([type=file])")) return;
  if (field.isKeyed) field.isBrowsed = true;
  else sendField(field);
});
document.addEventListener("focusout", ({ target }) => target.matches("textarea") && isUnsaved(target) && sendField(target));

// A closed picker changes at every arrow key or letter. That is only looking: Enter or leaving it acts, and Escape does not.
function stopBrowsing(picker, isMeant) {
  picker.isBrowsed = picker.typing = false;
  if (isMeant && !picker.selectedOptions[0].defaultSelected) sendField(picker);
  else refreshFields();
}

function onPickerKey(event) {
  const picker = event.target;
  if (!picker.matches("select[data-do]")) return;
  if (!["Enter", "Escape"].includes(event.key)) {
    picker.isKeyed = true;
    setTimeout(() => (picker.isKeyed = false));
  } else if (picker.isBrowsed) {
    event.preventDefault();
    stopBrowsing(picker, event.key === "Enter");
  }
}

document.addEventListener("keydown", onPickerKey, true);
document.addEventListener("keypress", onPickerKey, true);
document.addEventListener("focusout", ({ target }) => target.isBrowsed && stopBrowsing(target, true));
