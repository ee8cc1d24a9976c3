// Lists the text on a page that is crushed, clipped or lies over other text. Each menu is opened and looked at too,
// unless it is among those `seen`: most menus are the same in most states.
(seen) => {
  const SLACK_PX = 2;
  const LONGEST_WORD = 16; // a longer one, such as an address, may have to break
  const NARROW_EM = 4;
  const MANY_LINES = 4;
  const LEAST_BEFORE_ELLIPSIS_EM = 2.5;
  const LETTERS = 0.6; // the share of a line's height that its letters fill
  const faults = new Set();
  const menus = new Set(seen.split("\n"));
  const styles = new Map();
  const styleOf = (element) => styles.get(element) || styles.set(element, getComputedStyle(element)).get(element);
  const quoted = (node) => `"${node.data.trim().replace(/\s+/g, " ").slice(0, 40)}"`;
  const report = (fault, node) => faults.add(`${fault}: ${quoted(node)} in #${node.parentElement.closest("[id]")?.id}`);

  function boxesOf(node, start = 0, end = node.length) {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0.5).map(({ left, right, top, height }) => {
      const margin = (height * (1 - LETTERS)) / 2;
      return { left, right, top: top + margin, bottom: top + height - margin };
    });
  }

  const lineCount = (boxes) => new Set(boxes.map((box) => Math.round(box.top))).size;

  function isCrushed(node, boxes, em) {
    if (lineCount(boxes) < 2) return false;
    if (lineCount(boxes) >= MANY_LINES && boxes.every((box) => box.right - box.left < NARROW_EM * em)) return true;
    if (node.parentElement.closest("code")) return false;
    const words = [...node.data.matchAll(/[\p{L}\p{N}]+/gu)].filter(([word]) => word.length <= LONGEST_WORD);
    return words.some((word) => lineCount(boxesOf(node, word.index, word.index + word[0].length)) > 1);
  }

  // What is left of a line inside its frames. Scrolling and an ellipsis are meant; anything else that hides it is a fault.
  function inView(node, whole, em) {
    const box = { ...whole };
    let scrolls = { x: false, y: false };
    for (let frame = node.parentElement; frame !== document.body; frame = frame.parentElement) {
      const style = styleOf(frame);
      const isControl = frame.matches("button, .button");
      if (isControl || style.overflowX !== "visible" && style.display !== "inline") {
        const room = frame.getBoundingClientRect();
        const isWide = box.left < room.left - SLACK_PX || box.right > room.right + SLACK_PX;
        const isTall = box.top < room.top - SLACK_PX || box.bottom > room.bottom + SLACK_PX;
        const hasEllipsis = style.textOverflow === "ellipsis" && room.width >= LEAST_BEFORE_ELLIPSIS_EM * em;
        const isStrip = frame.matches(".marks, .dock, .dials-at-hand"); // these alone are meant to scroll sideways
        scrolls = { x: scrolls.x || isStrip, y: scrolls.y || ["auto", "scroll"].includes(style.overflowY) };
        if ((isWide && !scrolls.x && !hasEllipsis) || (isTall && !scrolls.y)) report("clipped", node);
        box.left = Math.max(box.left, room.left);
        box.right = Math.min(box.right, room.right);
        box.top = Math.max(box.top, room.top);
        box.bottom = Math.min(box.bottom, room.bottom);
        if (box.left >= box.right || box.top >= box.bottom) return null;
      }
      if (style.position === "fixed") return { ...box, node, layer: frame };
    }
    const isOffTheSide = box.left < -SLACK_PX || box.right > document.documentElement.clientWidth + SLACK_PX;
    const isOffTheEnd = styleOf(document.body).overflowY === "hidden" && box.bottom > innerHeight + SLACK_PX;
    if (isOffTheSide || isOffTheEnd) report("clipped", node);
    return { ...box, node, layer: document.body };
  }

  function overlap(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return one.node !== other.node && one.layer === other.layer && across > SLACK_PX && down > SLACK_PX;
  }

  function lookAt(root) {
    const lines = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const holder = node.parentElement;
      if (holder.closest(".unseen")) continue; // it is for screen readers
      if (!node.data.trim() || holder.closest("svg, select, textarea") || !holder.checkVisibility({ visibilityProperty: true })) continue;
      const em = parseFloat(styleOf(holder).fontSize);
      const boxes = boxesOf(node);
      if (isCrushed(node, boxes, em)) report("crushed", node);
      lines.push(...boxes.map((box) => inView(node, box, em)).filter(Boolean));
    }
    lines.forEach((line, at) => {
      const other = lines.find((each, place) => place > at && overlap(line, each));
      if (other) report(`overlaps ${quoted(other.node)}`, line.node);
    });
  }

  function fingerprintOf(menu) {
    const html = `${innerWidth} ${innerHeight} ${menu.outerHTML}`;
    let hash = 0;
    for (let at = 0; at < html.length; at++) hash = (Math.imul(hash, 31) + html.charCodeAt(at)) | 0;
    return `${menu.id} ${hash}`;
  }

  function lookInMenus(around) {
    for (const menu of (around || document).querySelectorAll(".menu")) {
      if (menu.parentElement.closest(".menu") !== around) continue;
      const fingerprint = fingerprintOf(menu);
      if (menus.has(fingerprint)) continue;
      menus.add(fingerprint);
      menu.showPopover();
      lookAt(menu);
      lookInMenus(menu);
      menu.hidePopover();
    }
  }

  // A menu that shares its id never opens, and so could not be read.
  const ids = [...document.querySelectorAll("[id]")].map((element) => element.getAttribute("id"));
  for (const id of ids.filter((each, at) => ids.indexOf(each) !== at)) faults.add(`two elements are #${id}`);

  lookAt(document.querySelector("main") || document.body);
  lookInMenus(null);
  return { faults: [...faults], seen: [...menus].join("\n") };
}
