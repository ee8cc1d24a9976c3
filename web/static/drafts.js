// What is half typed survives a reload, but not a change of campaign.

import { isUnsaved, refreshFields } from "./fields.js";
import { changesIn, fieldsOf, fillIn, subjectOf } from "./forms.js";

const KEY = "drafts";
const forms = () => [...document.querySelectorAll("form[data-do]")];
// Two forms may send one command, each with fields of its own.
const keyOf = (form) => `${subjectOf(form)} ${[...new Set(fieldsOf(form).map((field) => field.name))]}`;
const textFields = () => [...document.querySelectorAll("input[type=text][data-do][id], textarea[data-do][id]")];
const campaign = () => (document.getElementById("drawing") || { dataset: {} }).dataset.campaign;
let typedFor = campaign();

document.addEventListener("redrawn", () => {
  if (campaign() === typedFor) return;
  typedFor = campaign();
  for (const form of forms()) form.reset();
  for (const field of document.querySelectorAll("input[data-do], textarea[data-do]")) {
    field.typing = false;
    field.setCustomValidity("");
  }
  refreshFields();
});

// A menu that was closed half filled in says so when it is opened again, or its numbers would pass for saved ones.
document.addEventListener("opened", ({ target: menu }) => {
  for (const form of menu.querySelectorAll("form")) form.toggleAttribute("data-draft", changesIn(form).size > 0);
});
document.addEventListener("reset", ({ target }) => target.removeAttribute("data-draft"));

function save() {
  const drafts = { address: location.href, campaign: typedFor, changes: {}, texts: {} };
  for (const form of forms().filter((each) => changesIn(each).size)) drafts.changes[keyOf(form)] = [...changesIn(form)];
  for (const field of textFields()) if (field.typing || isUnsaved(field)) drafts.texts[field.id] = field.value;
  sessionStorage.setItem(KEY, JSON.stringify(drafts));
}

function restore() {
  const drafts = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (!drafts || drafts.address !== location.href || drafts.campaign !== campaign()) return;
  for (const form of forms()) if (keyOf(form) in drafts.changes) fillIn(form, new Map(drafts.changes[keyOf(form)]));
  // These are saved when the cursor leaves them, and now it has.
  for (const field of textFields().filter((each) => each.id in drafts.texts)) {
    field.value = drafts.texts[field.id];
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

try {
  restore();
  addEventListener("pagehide", save);
  // A phone may drop a page that is out of sight, with no further warning.
  document.addEventListener("visibilitychange", () => document.hidden && save());
} catch (error) {
  // A browser that is set to store nothing keeps no drafts.
}
