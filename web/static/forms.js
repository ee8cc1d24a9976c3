// What has been typed, picked or ticked in a form and not sent yet.

const FIELDS = "input:not([type=hidden]):not([type=file]):not([type=password]), select, textarea";

export const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)].filter((field) => !field.dataset.do);
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isPicked = (field) => field.picked !== undefined;

// What a form is about. Whatever was typed for one subject is not carried over to another.
export function subjectOf(form) {
  const fixed = [...form.querySelectorAll("input[type=hidden]")].map((field) => field.value);
  return JSON.stringify([form.dataset.do, form.dataset.args, fixed]);
}

// A field is known by its name, and a tick by its value too, since the rows before it may come and go.
function byKey(form) {
  const counts = new Map();
  return fieldsOf(form).map((field) => {
    const name = isTick(field) ? `${field.name}=${field.value}` : field.name;
    counts.set(name, (counts.get(name) || 0) + 1);
    return [`${name} ${counts.get(name)}`, field];
  });
}

function meantIn(field) {
  if (isTick(field)) return field.checked;
  return isPicked(field) ? field.picked : field.value;
}

function drawnIn(field) {
  if (isTick(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  const option = [...field.options].find((each) => each.defaultSelected) || field.options[0];
  return option ? option.value : "";
}

const indexOf = (picker, value) => [...picker.options].findIndex((option) => option.value === value);

// A picker whose choice has gone is empty, and holds its form back, until that choice returns or another is made.
function choose(picker, value, isMeant) {
  const index = indexOf(picker, value);
  if (picker.selectedIndex !== index) picker.selectedIndex = index;
  picker.picked = isMeant ? value : undefined;
  picker.required = isMeant && index < 0;
}

// What was picked is still meant when it has come to be the first of its list.
export function changesIn(form) {
  const changed = byKey(form).filter(([, field]) => isPicked(field) || meantIn(field) !== drawnIn(field));
  return new Map(changed.map(([key, field]) => [key, meantIn(field)]));
}

// Every other field shows what it was drawn with.
export function fillIn(form, changes) {
  for (const [key, field] of byKey(form)) {
    const value = changes.has(key) ? changes.get(key) : drawnIn(field);
    if (field.options) choose(field, value, changes.has(key));
    else if (isTick(field)) field.checked = value;
    else if (field.value !== value) field.value = value; // setting it moves the cursor
  }
}

// A menu that stays open is left out, since what is sent from it takes options away as a matter of course.
const isInUse = (form) => form.isBegun || (form.closest(".menu:not(.stays)") && form.getClientRects().length > 0);

// In a form that is in use, a picker that was left as it stood is meant too, and must not slip to someone else.
export function keepingChanges(form, redraw) {
  const changes = changesIn(form);
  const pickers = () => byKey(form).filter(([, field]) => field.options && field.options.length);
  const stoodAt = new Map(pickers().map(([key, picker]) => [key, meantIn(picker)]));
  redraw();
  for (const [key, picker] of pickers()) {
    const hasGone = stoodAt.has(key) && indexOf(picker, stoodAt.get(key)) < 0;
    if (hasGone && isInUse(form)) changes.set(key, stoodAt.get(key));
  }
  fillIn(form, changes);
}

document.addEventListener("input", ({ target }) => {
  if (target.form) target.form.isBegun = true;
  if (target.matches("form select")) choose(target, target.value, true);
});
document.addEventListener("reset", ({ target: form }) => {
  form.isBegun = false;
  for (const picker of form.querySelectorAll("select")) choose(picker, drawnIn(picker), false);
});
