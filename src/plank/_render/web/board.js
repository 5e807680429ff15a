"use strict";
// What both pages share: the board, the list and the address. It knows nothing of the rules.

const dataOf = (script) => JSON.parse(script.textContent);
const { pieces, words } = dataOf(document.querySelector("#shared"));
const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_place, name) => values[name]);
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey;

function create(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// Positions and moves, as document.py gives them

const COLUMNS = ["a", "b", "c"];
const rowOf = (square) => Number(square.slice(1));
const changed = (list, index, change) => list.map((item, at) => (at === index ? change(item) : item));
const oneFewer = (counts, index) => changed(counts, index, (count) => count - 1);

function withPlate(position, seat, face, row) {
  const below = position.faces.length > 0 && row > position.top;
  const UNKNOWN = 3;
  return {
    ...position,
    top: below ? position.top : row,
    faces: below ? [...position.faces, face] : [face, ...position.faces],
    plates: changed(position.plates, seat, (hand) => oneFewer(hand, hand[UNKNOWN] ? UNKNOWN : face[1])),
  };
}

function withMove(position, { seat, face, colour, from, to }) {
  if (!to) return position;
  const laid = face ? withPlate(position, seat, face, rowOf(to)) : position;
  const { [from]: _lifted, ...markers } = laid.markers;
  const stock = from ? laid.stock : changed(laid.stock, seat, (hand) => oneFewer(hand, colour));
  return { ...laid, markers: { ...markers, [to]: seat }, stock };
}

// The board

const parsed = new Map();

/** One of plank's own drawings, which is centred on the origin. */
function picture(className, drawing, width, height = width) {
  if (!parsed.has(drawing)) {
    const holder = create("div");
    const box = `${-width / 2} ${-height / 2} ${width} ${height}`;
    holder.innerHTML = `<svg viewBox="${box}" aria-hidden="true">${drawing}</svg>`;
    parsed.set(drawing, holder.firstChild);
  }
  const svg = parsed.get(drawing).cloneNode(true);
  svg.setAttribute("class", className);
  return svg;
}

function numberedMarker(seat, number) {
  const marker = picture("marker numbered", pieces.numbered[seat], 46);
  marker.lastChild.textContent = number;
  if (number > 99) marker.lastChild.setAttribute("font-size", 38 / String(number).length);
  return marker;
}

/** `tag` is the element for a square. */
function drawPlate(face, language, tag = "span") {
  const { letters } = pieces[language];
  const squares = face.map((colour) => create(tag, `square colour-${colour}`, create("i", "", letters[colour])));
  return create("span", "plate", ...squares);
}

function drawRow(row, view) {
  const { position, recent, line } = view;
  const face = position.faces[row - position.top];
  const element = create("div", "row", create("span", "label", face ? row : ""));
  element.dataset.row = row;
  if (!face) {
    if (row === position.top) element.append(create("span", "slot", view.empty));
    return element;
  }
  const plate = element.appendChild(drawPlate(face, view.language, view.squareTag));
  [...plate.children].forEach((square, column) => {
    const name = (square.dataset.square = COLUMNS[column] + row);
    const [seat, number] = [position.markers[name], view.numbers?.[name]];
    if (seat !== undefined && number) square.append(numberedMarker(seat, number));
    if (seat !== undefined) square.append(picture("marker", pieces.marker[seat], 46));
    const left = seat === undefined && recent.find(({ from }) => from === name);
    if (left) square.append(picture("vacated", pieces.vacated[left.seat][face[column]], 46));
    square.classList.toggle("last", recent.some(({ to }) => to === name));
    square.classList.toggle("in-line", line.includes(name));
  });
  return element;
}

/** A player's name and hand. Plates of one kind are shown once, with their count. */
function drawPanel(seat, view) {
  const { plate, stock } = pieces[view.language];
  const name = create("p", "name", picture("emblem", pieces.marker[seat], 46), view.names[seat]);
  const panel = create("div", seat === view.toMove ? "panel to-move" : "panel", name);
  view.position.plates[seat].forEach((count, kind) => {
    if (!count) return;
    const tag = seat === view.player ? "button" : "div";
    const held = create(tag, "held", picture("", plate[kind], 54, 22), count > 1 ? `×${count}` : "");
    held.dataset.kind = kind;
    panel.append(held);
  });
  const markers = view.position.stock[seat].map((count, colour) =>
    create("span", "", ...Array.from({ length: count }, () => picture("", stock[seat][colour], 27))),
  );
  panel.append(create("div", "stock", ...markers));
  return panel;
}

/** How many lines beyond the first a name takes on a phone, where about ten letters fit in one. */
const extraLines = (name = "") => Math.min(5, (name.match(/\S.{0,9}(?=\s|$)|\S{10}/g)?.length ?? 1) - 1);

/**
 * A view has the position, the recent moves, the winning line, the seat to move and the names.
 * `top` and `rows` say which rows to leave room for, and `headed` which has the column letters
 * above it, if that is not the top plate's. The plates of `player` are buttons.
 */
function drawBoard(board, view) {
  const rows = Array.from({ length: view.rows }, (_item, index) => view.top + index);
  const heading = create("div", "columns", ...COLUMNS.map((name) => create("span", "", name)));
  const table = create("div", "table", ...rows.map((row) => drawRow(row, view)));
  table.children[(view.headed ?? view.position.top) - view.top].before(heading);
  const panels = view.position.plates.map((_hand, seat) => drawPanel(seat, view));
  // Round the table, so that partners sit opposite each other.
  const side = (...seats) => create("div", "side", ...seats.flatMap((seat) => panels[seat] ?? []));
  board.replaceChildren(side(0, 3), table, side(1, 2));
  board.dataset.players = panels.length;
  board.classList.toggle("long", view.rows > 9);
  board.style.setProperty("--rows", view.rows);
  const [a, b, c, d] = [0, 1, 2, 3].map((seat) => extraLines(view.names[seat]));
  board.style.setProperty("--name-lines", Math.max(a + d, b + c));
  board.style.setProperty("--digits", Math.max(2, ...rows.map((row) => String(row).length)));
}

// The list. It is one stop for the Tab key, and the arrows move within it.

const list = document.querySelector("#list");
const entries = list.querySelector("ol");
const opener = document.querySelector(".opener");
const listIsOpen = () => opener.getAttribute("aria-expanded") === "true";

/** Scrolls a list, but never the page, until an item shows. */
function reveal(item, box) {
  const offset = item.offsetTop - box.scrollTop;
  if (offset < 0 || offset > box.clientHeight - item.offsetHeight) {
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
  }
}

function addEntry(href, ...children) {
  const link = Object.assign(create("a", "", ...children), { href, tabIndex: -1 });
  entries.append(create("li", "", link));
  return link;
}

function makeTabStop(link) {
  entries.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  link?.setAttribute("tabindex", 0);
}

function markEntry(link) {
  entries.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "page");
  if (link.isConnected) makeTabStop(link);
  reveal(link, entries);
}

/** On a wide screen the list is always there, and this changes nothing that shows. */
function openList(open) {
  opener.setAttribute("aria-expanded", open);
  const current = entries.querySelector("[aria-current]");
  if (open && current) reveal(current, entries);
}

opener.addEventListener("click", () => openList(!listIsOpen()));
document.addEventListener("click", (event) => {
  if (!event.composedPath().some((each) => each === list || each === opener)) openList(false);
});
list.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || modified(event)) return;
  const links = [...entries.querySelectorAll("a")];
  const next = links[links.indexOf(event.target) + step];
  if (next) makeTabStop(next);
  next?.focus();
  event.preventDefault();
  event.stopPropagation();
});

// The address

const askedFor = () => new URLSearchParams(location.hash.slice(1));

function notify(text) {
  document.querySelector(".notice").textContent = text;
}

function setAddress(hash, replace) {
  try {
    history[replace ? "replaceState" : "pushState"](null, "", hash);
  } catch {
    // Some previews of attachments forbid it. The page works all the same.
  }
}

/** Whether the keys have nowhere to go, because what had the focus is hidden or gone. */
function focusIsLost() {
  const focused = document.activeElement;
  return focused === document.body || !focused.getClientRects().length;
}

