// Brings the page up to date in place, so that focus, open menus and half-typed text all survive.

import { keepingChanges, subjectOf } from "./forms.js";

export function morph(target, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  children(target, fresh.content);
}

const idOf = (node) => (node.nodeType === Node.ELEMENT_NODE && node.getAttribute("id")) || "";

function children(target, source) {
  const wanted = new Set([...source.children].map(idOf));
  for (const child of [...target.children]) if (idOf(child) && !wanted.has(idOf(child))) child.remove();
  const overtaken = new Map(); // by id. These come back further on, with whatever was typed in them
  let cursor = target.firstChild;
  for (const node of [...source.childNodes]) {
    const match = counterpart(cursor, node);
    if (!match) {
      insert(target, node, cursor, overtaken.get(idOf(node)));
    } else if (isFocusOvertaken(cursor, match)) {
      insert(target, node, cursor, match);
    } else {
      while (cursor !== match) {
        if (idOf(cursor)) overtaken.set(idOf(cursor), cursor);
        cursor = drop(cursor);
      }
      update(match, node);
      cursor = match.nextSibling;
    }
  }
  while (cursor) cursor = drop(cursor);
}

function insert(target, node, cursor, earlier) {
  if (earlier && earlier.nodeName === node.nodeName) update(target.insertBefore(earlier, cursor), node);
  else target.insertBefore(node, cursor);
}

// A row that is moved loses the focus, so the others move around it.
function isFocusOvertaken(cursor, match) {
  for (let node = cursor; node !== match; node = node.nextSibling) {
    if (idOf(node) && node.contains(document.activeElement)) return true;
  }
  return false;
}

function counterpart(cursor, node) {
  if (!idOf(node)) return cursor && !idOf(cursor) && cursor.nodeName === node.nodeName ? cursor : null;
  while (cursor && !(idOf(cursor) === idOf(node) && cursor.nodeName === node.nodeName)) cursor = cursor.nextSibling;
  return cursor;
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function isKept(node, name) {
  if (name === "tabindex") return node === document.activeElement; // or a heading that has the focus would drop it
  return name === "open" || name === "data-draft";
}

function update(node, source) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== source.nodeValue) node.nodeValue = source.nodeValue;
    return;
  }
  if (node.hasAttribute("data-own") && source.hasAttribute("data-own")) return; // a script draws this one
  if (node.isEqualNode(source)) return;
  if (node.nodeName === "FORM") updateForm(node, source);
  else copy(node, source);
}

function updateForm(form, source) {
  if (subjectOf(form) === subjectOf(source)) {
    keepingChanges(form, () => copy(form, source));
  } else {
    form.reset();
    copy(form, source);
  }
}

function copy(node, source) {
  for (const { name } of [...node.attributes]) if (!source.hasAttribute(name) && !isKept(node, name)) node.removeAttribute(name);
  for (const { name, value } of source.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  children(node, source);
}
