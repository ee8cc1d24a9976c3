// A browser has one language, so its other tabs load again when it is changed.

const KEY = "language-changed";

document.addEventListener("saved", ({ target }) => {
  try {
    if (target.id === "own-language") localStorage.setItem(KEY, Date.now());
  } catch (error) {
    // In a browser that is set to store nothing, they change when they are next loaded.
  }
});
addEventListener("storage", ({ key }) => key === KEY && location.reload());
