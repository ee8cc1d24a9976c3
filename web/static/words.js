// A script's words, in the page's language. The catalogue's tools find each call, so give the English as a literal.

const words = JSON.parse(document.documentElement.dataset.words);

export const _ = (english, args = {}) => (words[english] || english).replace(/\{(\w+)\}/g, (whole, name) => args[name]);

// With this, the server refuses in the page's language.
export const inLanguage = { "x-page-language": document.documentElement.lang };
