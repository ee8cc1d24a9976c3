// Draws what the recap page says as one picture, in the browser, which has a font for every name.

import { _ } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 675, 48];
const [BONE, FADED, HAZARD] = ["#efe9da", "#b2b5ab", "#f2c14e"];
const AWARDS = { top: 190, apart: 118, width: 440 };
const CHART = { left: 540, top: 200, scale: 1.55, legend: 530 };
const textOf = (element) => element.textContent.trim().replace(/\s+/g, " ");

function picture(campaign) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");

  function write(text, x, y, size, colour, room, family = "Barlow") {
    pen.font = `700 ${size}px "${family}", sans-serif`;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, room);
  }

  pen.fillStyle = "#121512";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = HAZARD;
  pen.fillRect(0, 140, WIDTH, 6);
  write(campaign.toUpperCase(), MARGIN, 78, 60, BONE, WIDTH - 2 * MARGIN, "Barlow Condensed");
  write(textOf(document.querySelector("#recap h1")), MARGIN, 118, 26, FADED, WIDTH - 2 * MARGIN);
  document.querySelectorAll("#awards li div").forEach(({ children: [title, names, deed] }, at) => {
    const top = AWARDS.top + at * AWARDS.apart;
    write(textOf(title).toUpperCase(), MARGIN, top, 22, HAZARD, AWARDS.width);
    write(textOf(names).toUpperCase(), MARGIN, top + 42, 44, BONE, AWARDS.width, "Barlow Condensed");
    write(textOf(deed), MARGIN, top + 70, 22, FADED, AWARDS.width);
  });
  const chart = document.querySelector(".charted");
  if (!chart) return canvas;
  write(textOf(chart.querySelector("h2")).toUpperCase(), CHART.left + 40, AWARDS.top, 22, HAZARD, AWARDS.width);
  chart.querySelectorAll("polyline").forEach((line, at) => {
    const [x, y] = [CHART.left + 40 + (at % 3) * 195, CHART.legend + Math.floor(at / 3) * 34];
    pen.strokeStyle = line.getAttribute("stroke");
    pen.setLineDash(line.getAttribute("stroke-dasharray").split(" ").map(Number).filter(Boolean));
    pen.lineWidth = 3;
    pen.stroke(new Path2D(`M${x} ${y - 7}h36`));
    write(line.dataset.name, x + 44, y, 22, BONE, 140);
    pen.setTransform(CHART.scale, 0, 0, CHART.scale, CHART.left, CHART.top);
    pen.stroke(new Path2D(`M${line.getAttribute("points")}`));
    pen.resetTransform();
  });
  return canvas;
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "save-recap") return;
  const href = picture(target.dataset.campaign).toDataURL("image/png");
  Object.assign(document.createElement("a"), { href, download: `${_("{campaign} recap", target.dataset)}.png` }).click();
});
