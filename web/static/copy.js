// A button with data-copies puts that field's text on the clipboard.

import { toast } from "./send.js";
import { _ } from "./words.js";

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copies) return;
  document.getElementById(target.dataset.copies).select();
  // navigator.clipboard is missing on a page that came over the Wi-Fi.
  if (document.execCommand("copy")) toast(_("Copied."));
});
