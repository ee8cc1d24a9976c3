// A tick that acts at once keeps the focus, but has no use for any key but the space bar.
export function isForAField({ target, key }) {
  const isTick = target.matches("[type=checkbox]") && !target.closest("form, .menu");
  return isTick ? key === " " : Boolean(target.closest("input, select, textarea"));
}

// On AZERTY the top row needs Shift for its digits. Here it gives them without.
export function keyOf(event) {
  const digit = /^Digit([0-9])$/.exec(event.code);
  return digit && !event.shiftKey && !event.altKey ? digit[1] : event.key;
}
