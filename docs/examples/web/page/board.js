// Shows the library's picture in a box that scrolls and zooms.

import { $ } from "./dom.js";

const LEGIBLE = 0.55; // the least scale at which the whole map is still worth showing
const READABLE = 0.8; // the least at which its names and counts are easily read
const LARGEST = 3;
const ZOOM_STEP = 1.4;
const MARGIN = 5; // around the map, in the picture's units

const board = $("board");
const picture = () => board.firstElementChild;
let map = null; // where the zones are in the picture
let chosenScale = null;
let followed = null;

export const zones = () => [...board.querySelectorAll("[data-zone]")];

export function clearBoard() {
  board.replaceChildren();
  map = chosenScale = followed = null;
}

export function drawBoard(svg, zoneToFollow) {
  const { scrollLeft, scrollTop } = board;
  board.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  map ??= measureMap();
  // The page has a heading of its own. The legend stays, below the map.
  picture().viewBox.baseVal.y = map.top;
  picture().viewBox.baseVal.height -= map.top;
  resize();
  board.scrollTo(scrollLeft, scrollTop);
  // Only when the play goes elsewhere, so that the board stays where the player has scrolled it.
  if (zoneToFollow !== followed) bringIntoView(zones().find((zone) => zone.dataset.zone === zoneToFollow));
  followed = zoneToFollow;
}

// Until it is resized, one unit of the picture is one pixel.
function measureMap() {
  const origin = picture().getBoundingClientRect().top;
  const floors = [...board.querySelectorAll("[data-zone] .floor")].map((floor) => floor.getBoundingClientRect());
  const top = Math.min(...floors.map((floor) => floor.top)) - origin - MARGIN;
  return { top, height: Math.max(...floors.map((floor) => floor.bottom)) - origin + MARGIN - top };
}

function bringIntoView(zone) {
  if (!zone) return;
  const inner = zone.getBoundingClientRect();
  const outer = board.getBoundingClientRect();
  const isSeen = ["left", "top"].every((side) => inner[side] >= outer[side])
    && ["right", "bottom"].every((side) => inner[side] <= outer[side]);
  if (!isSeen) zone.scrollIntoView({ block: "center", inline: "center" });
}

const scaleToFit = (height) => Math.min(board.clientWidth / picture().viewBox.baseVal.width, board.clientHeight / height);

function scale() {
  const wholeMap = scaleToFit(map.height);
  return chosenScale ?? (wholeMap >= LEGIBLE ? Math.min(wholeMap, ZOOM_STEP) : READABLE);
}

function resize() {
  if (!picture()) return;
  const { width, height } = picture().viewBox.baseVal;
  const factor = scale();
  picture().style.width = `${Math.floor(width * factor)}px`;
  picture().style.height = `${Math.floor(height * factor)}px`;
}

// The middle of the box stays in place.
function zoom(factor) {
  if (!picture()) return;
  const x = (board.scrollLeft + board.clientWidth / 2) / board.scrollWidth;
  const y = (board.scrollTop + board.clientHeight / 2) / board.scrollHeight;
  const smallest = Math.min(scaleToFit(picture().viewBox.baseVal.height), READABLE);
  chosenScale = Math.min(Math.max(scale() * factor, smallest), LARGEST);
  resize();
  board.scrollTo(x * board.scrollWidth - board.clientWidth / 2, y * board.scrollHeight - board.clientHeight / 2);
}

$("zoom-in").onclick = () => zoom(ZOOM_STEP);
$("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
addEventListener("resize", resize);
