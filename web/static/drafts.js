// What is half typed survives a reload and a visit to another page, but not a change of campaign.

import { isUnsaved, refreshFields } from "./fields.js";
import { changesIn, fieldsOf, fillIn, subjectOf } from "./forms.js";

const KEY = "half-typed";
const forms = () => [...document.querySelectorAll("form[data-do]")];
// Two forms may send one command, each with fields of its own.
const keyOf = (form) => `${subjectOf(form)} ${[...new Set(fieldsOf(form).map((field) => field.name))]}`;
const isDraft = (form) => Boolean(form.isBegun) && changesIn(form).size > 0;
const textFields = () => [...document.querySelectorAll("input[type=text][data-do][id], textarea[data-do][id]")];
const campaign = () => (document.getElementById("drawing") || { dataset: {} }).dataset.campaign;
let typedFor = campaign();
const ownKeys = new Set(); // of the stored drafts that are this page's to replace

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

// A form that was left half filled in says so when it is seen again, or its numbers would pass for saved ones.
function mark(form) {
  if (!form.isBegun && changesIn(form).size) form.reset(); // a picker was emptied while it was only being looked at
  form.toggleAttribute("data-draft", isDraft(form));
}

document.addEventListener("opened", ({ target: menu }) => menu.querySelectorAll("form").forEach(mark));
document.addEventListener("reset", ({ target }) => target.removeAttribute("data-draft"));

function stored() {
  const drafts = JSON.parse(sessionStorage.getItem(KEY));
  return drafts && drafts.campaign === typedFor ? drafts : { campaign: typedFor, forms: {}, texts: {} };
}

// Those of other pages' forms are left as they are.
function save() {
  const drafts = { ...stored(), address: location.href, texts: {} };
  for (const key of ownKeys) delete drafts.forms[key];
  for (const form of forms().filter(isDraft)) {
    drafts.forms[keyOf(form)] = [...changesIn(form)];
    ownKeys.add(keyOf(form));
  }
  for (const field of textFields()) if (field.typing || isUnsaved(field)) drafts.texts[field.id] = field.value;
  sessionStorage.setItem(KEY, JSON.stringify(drafts));
}

function restore() {
  const drafts = stored();
  sessionStorage.setItem(KEY, JSON.stringify({ ...drafts, texts: {} }));
  for (const form of forms().filter((each) => keyOf(each) in drafts.forms)) {
    fillIn(form, new Map(drafts.forms[keyOf(form)]));
    form.isBegun = true;
    ownKeys.add(keyOf(form));
    mark(form);
  }
  if (drafts.address !== location.href) return;
  // These are saved when the cursor leaves them, and now it has.
  for (const field of textFields().filter((each) => each.id in drafts.texts)) {
    field.value = drafts.texts[field.id];
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

// Back may bring a page back whole, with text that has since been sent or discarded from a newer copy of it.
function restoreAgain() {
  for (const form of forms()) form.reset();
  restore();
}

try {
  restore();
  addEventListener("pageshow", ({ persisted }) => persisted && restoreAgain());
  addEventListener("pagehide", save);
  // A phone may drop a page that is out of sight, with no further warning.
  document.addEventListener("visibilitychange", () => document.hidden && save());
} catch (error) {
  // A browser that is set to store nothing keeps no drafts.
}
