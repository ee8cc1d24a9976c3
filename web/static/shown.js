const isFoldedAway = (element) => element.closest("details:not([open]) > :not(summary)");

export const isShown = (element) => Boolean(element) && element.getClientRects().length > 0 && !isFoldedAway(element);
export const shown = (selector, within = document) => [...within.querySelectorAll(selector)].filter(isShown);
