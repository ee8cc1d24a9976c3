// Talks to the server, and says why when it refuses.

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidePopover();
  box.showPopover();
  clearTimeout(box.timer);
  box.timer = setTimeout(() => box.hidePopover(), 6000);
}

export async function post(path, body, tries = 1) {
  const json = !(body instanceof Blob);
  const request = { method: "POST", body: json ? JSON.stringify(body) : body, headers: json ? { "content-type": "application/json" } : {} };
  for (let left = tries; left > 0; left--) {
    try {
      const response = await fetch(path, { ...request, signal: json ? AbortSignal.timeout(6000) : null });
      if (!response.ok) toast((await response.json().catch(() => ({}))).error ?? "Something went wrong; nothing was changed.");
      return response.ok;
    } catch {
      await new Promise((resume) => setTimeout(resume, 400));
    }
  }
  toast("The table cannot be reached. Check the screen before trying again.");
  return false;
}

let queue = Promise.resolve();

// Commands go one at a time, in order. A retry keeps its id, so it acts once.
export function send(name, args) {
  if (name.startsWith("/")) return post(name, args);
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  queue = queue.then(() => post("/api/commands", { id, name, args }, 3));
  return queue;
}
