// Menus are popovers, and one may lie inside another. On a browser that has none, a class shows and hides them.

const isNative = "popover" in HTMLElement.prototype;
document.documentElement.classList.toggle("no-popover", !isNative);

export const isOpen = (menu) => (isNative ? menu.matches(":popover-open") : menu.hasAttribute("open"));
export const openMenus = () => [...document.querySelectorAll(".menu")].filter(isOpen);

export function show(menu) {
  if (isOpen(menu)) return;
  if (isNative) menu.showPopover();
  else menu.setAttribute("open", "");
}

export function hide(menu) {
  if (!isOpen(menu)) return;
  if (isNative) menu.hidePopover();
  else menu.removeAttribute("open");
}

// Those that close once the element has done its work, innermost first.
export function menusAround(element) {
  const menu = element.closest(".menu");
  if (!menu || menu.classList.contains("stays")) return [];
  return [menu, ...menusAround(menu.parentElement)];
}

// A menu that several buttons share adds the arguments of the one that opened it.
export function sharedArgs(element) {
  const menu = element.closest(".menu");
  return (menu && menu.sharedArgs) || {};
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-menu]");
  if (!opener) {
    if (!isNative) openMenus().forEach((menu) => menu.contains(target) || hide(menu));
    return;
  }
  const menu = document.getElementById(opener.dataset.menu);
  openMenus().forEach((other) => other.contains(menu) || hide(other));
  menu.sharedArgs = JSON.parse(opener.dataset.with || "{}");
  show(menu);
  const first = menu.querySelector("input:not([type=hidden]), select, button");
  if (first) first.focus();
  menu.dispatchEvent(new CustomEvent("opened", { bubbles: true, detail: opener }));
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && openMenus().forEach(hide));
