// Shows the library's picture in a box that scrolls and zooms.

import { $ } from "./dom.js";

const READABLE = 0.8; // the least scale at which the picture's names and counts are easily read
const LARGEST = 3;
const ZOOM_STEP = 1.4;

const board = $("board");
const picture = () => board.firstElementChild;
let chosenScale = null;
let followed = null;

export const zones = () => [...board.querySelectorAll("[data-zone]")];

export function drawBoard(svg, zoneToFollow) {
  const { scrollLeft, scrollTop } = board;
  board.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  resize();
  board.scrollTo(scrollLeft, scrollTop);
  // Only when the play goes elsewhere, so that the board stays where the player has scrolled it.
  if (zoneToFollow !== followed) bringIntoView(zones().find((zone) => zone.dataset.zone === zoneToFollow));
  followed = zoneToFollow;
}

function bringIntoView(zone) {
  if (!zone) return;
  const inner = zone.getBoundingClientRect();
  const outer = board.getBoundingClientRect();
  const isSeen = ["left", "top"].every((side) => inner[side] >= outer[side])
    && ["right", "bottom"].every((side) => inner[side] <= outer[side]);
  if (!isSeen) zone.scrollIntoView({ block: "center", inline: "center" });
}

function wholeBoardScale() {
  const { width, height } = picture().viewBox.baseVal;
  return Math.min(board.offsetWidth / width, board.offsetHeight / height);
}

const scale = () => chosenScale ?? Math.max(wholeBoardScale(), READABLE);

function resize() {
  if (!picture()) return;
  const { width, height } = picture().viewBox.baseVal;
  picture().style.width = `${Math.floor(width * scale())}px`;
  picture().style.height = `${Math.floor(height * scale())}px`;
}

// The middle of the box stays in place.
function zoom(factor) {
  if (!picture()) return;
  const x = (board.scrollLeft + board.clientWidth / 2) / board.scrollWidth;
  const y = (board.scrollTop + board.clientHeight / 2) / board.scrollHeight;
  chosenScale = Math.min(Math.max(scale() * factor, Math.min(wholeBoardScale(), READABLE)), LARGEST);
  resize();
  board.scrollTo(x * board.scrollWidth - board.clientWidth / 2, y * board.scrollHeight - board.clientHeight / 2);
}

$("zoom-in").onclick = () => zoom(ZOOM_STEP);
$("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
addEventListener("resize", resize);
