// Lets the tray be marked by dragging across the camera's picture.

import { send } from "./send.js";

document.addEventListener("pointerdown", (down) => {
  const frame = down.target.closest(".marker");
  if (!frame) return;
  down.preventDefault();
  const box = frame.getBoundingClientRect();
  const share = (event) => [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((part) => Math.min(Math.max(part, 0), 1));
  const region = (event) => {
    const [[x0, y0], [x1, y1]] = [share(down), share(event)];
    return { left: Math.min(x0, x1), top: Math.min(y0, y1), right: Math.max(x0, x1), bottom: Math.max(y0, y1) };
  };
  frame.setPointerCapture(down.pointerId);
  frame.onpointermove = (event) => {
    const { left, top, right, bottom } = region(event);
    frame.querySelector(".region").style.inset = [top, 1 - right, 1 - bottom, left].map((part) => `${part * 100}%`).join(" ");
  };
  frame.onpointerup = (event) => {
    frame.onpointermove = frame.onpointerup = null;
    send("camera.mark", region(event));
  };
});
