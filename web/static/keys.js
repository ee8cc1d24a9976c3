// On AZERTY the top row needs Shift for its digits. Here it gives them without.

export function keyOf(event) {
  const digit = /^Digit([0-9])$/.exec(event.code);
  return digit && !event.shiftKey && !event.altKey ? digit[1] : event.key;
}
