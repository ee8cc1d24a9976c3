// A refusal calls a form's field by its label, where the server knows only its name.

// As the server says it: "entry.attributes.0" for the first of a list.
function placeOf(field, fields) {
  const at = fields.filter(({ name }) => name === field.name).indexOf(field);
  return field.name.replace("[]", `.${at}`);
}

// An entry's field may be checked alone, or under its kind and its name, as in "opponents.Brute.threshold".
function isAt(place, field, fields) {
  const own = placeOf(field, fields);
  if (!own.startsWith("entry.")) return place === own;
  const key = own.slice("entry.".length);
  const name = fields.find((each) => each.name === "name");
  const entry = name ? name.value.trim() : JSON.parse(field.form.dataset.args).name;
  return place === own || place === key || place.endsWith(`.${entry}.${key}`);
}

function labelOf(field) {
  const nodes = [...(field.labels || [])].flatMap((label) => [...label.childNodes]);
  const texts = nodes.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.nodeValue);
  return field.getAttribute("aria-label") || texts.join("").trim();
}

export function labelled(answer, form) {
  if (!answer.field || !form) return answer;
  const fields = [...form.elements].filter(({ name }) => name);
  const field = fields.find((each) => isAt(answer.field.place, each, fields));
  const label = field && labelOf(field);
  return label ? { error: answer.field.error.replace("{label}", () => label) } : answer;
}
