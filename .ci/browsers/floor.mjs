// Fails if a script or style sheet in the given folder needs a newer browser than its pages promise.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import stylelint from "stylelint";

const PHONES = ["ios_saf 15.0-15.1", "chrome 88", "firefox 89"];
const DISPLAY = ["chrome 76", ...PHONES];
const ON_THE_DISPLAY = ["base.css", "glance.css", "display.css", "display.js", "floor.js", "live.js", "morph.js", "narration.js", "sound.js", "voice.js"];
// Each is either tested for before it is used, or does no harm where it is missing.
const OPTIONAL_SCRIPT = ["navigator.vibrate", "navigator.wakeLock"];
const OPTIONAL_STYLE = ["css3-cursors", "css-appearance", "css-touch-action", "css-overflow"];
const MISTAKEN = ["css-math-functions"]; // for minmax(), so min() and its like are looked for below
// The tools cannot tell what these are called on, or do not know them.
const TOO_NEW = /\.(checkVisibility|at|findLast|findLastIndex|toSorted)\(|AbortSignal\.timeout|\d(cq[a-z]+|[dsl]v[hw])\b/;
const TOO_NEW_FOR_THE_DISPLAY = /\.(replaceAll|replaceChildren|showPopover)\(|[ {](gap|inset|aspect-ratio):|[ (](min|max|clamp)\(/;

const folder = process.argv[2];
const faults = [];

function checkScript(code, browsers) {
  const config = {
    plugins: { compat },
    languageOptions: { ecmaVersion: 2019, sourceType: "module" },
    settings: { browsers, lintAllEsApis: true, polyfills: OPTIONAL_SCRIPT },
    rules: { "compat/compat": "error" },
  };
  return new Linter().verify(code, config).map(({ line, message }) => `${line}: ${message}`);
}

async function checkStyle(code, browsers) {
  const rules = { "plugin/no-unsupported-browser-features": [true, { browsers, ignore: [...OPTIONAL_STYLE, ...MISTAKEN], ignorePartialSupport: true }] };
  const config = { plugins: ["stylelint-no-unsupported-browser-features"], rules };
  const { results } = await stylelint.lint({ code, config, configBasedir: import.meta.dirname });
  return results[0].warnings.map(({ line, text }) => `${line}: ${text}`);
}

for (const name of readdirSync(folder).filter((name) => /\.(js|css)$/.test(name))) {
  const code = readFileSync(join(folder, name), "utf8");
  const isOnTheDisplay = ON_THE_DISPLAY.includes(name);
  const browsers = isOnTheDisplay ? DISPLAY : PHONES;
  const found = name.endsWith(".js") ? checkScript(code, browsers) : await checkStyle(code, browsers);
  const word = code.match(TOO_NEW) || (isOnTheDisplay && code.match(TOO_NEW_FOR_THE_DISPLAY));
  if (word) found.push(` ${word[0]} is too new`);
  faults.push(...found.map((fault) => `${name}:${fault}`));
}
console.log(faults.join("\n"));
process.exit(faults.length ? 1 : 0);
