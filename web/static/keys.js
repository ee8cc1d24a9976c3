// What a key is, and whether a field has a use for it.

// A tick that acts at once keeps the focus, but has no use for any key but the space bar.
export function isForAField({ target, key }) {
  const isTick = target.matches("[type=checkbox]") && !target.closest("form, .menu");
  return isTick ? key === " " : Boolean(target.closest("input, select, textarea"));
}

// As in data-key. On AZERTY the top row needs Shift for its digits, and here it gives them without.
export function nameOf(event) {
  const digit = /^Digit([0-9])$/.exec(event.code);
  const key = digit && !event.shiftKey ? digit[1] : event.key;
  const name = key.length === 1 ? key.toLowerCase() : key;
  if (!event.ctrlKey && !event.metaKey) return name;
  return name === "z" && event.shiftKey ? "Ctrl+y" : `Ctrl+${name}`; // as a Mac redoes
}

export const isDigit = (name) => /^[0-9]$/.test(name);
