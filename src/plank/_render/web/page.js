"use strict";
// Shows the drawings that plank made. It knows nothing of the rules.

const fragments = [];
const games = [...document.querySelectorAll("article")].map((element) => {
  const { fragments: fresh, ...data } = JSON.parse(element.querySelector("script").textContent);
  for (const fragment of fresh) fragments.push(fragment);
  return { ...data, element, at: data.shown, find: (selector) => element.querySelector(selector) };
});
const list = document.querySelector("#games");
const search = list.querySelector("input");
const listButton = document.querySelector(".opener");
const create = (name, properties) => Object.assign(document.createElement(name), properties);
let current = null;

// The board

function destination(game, way) {
  const onwards = { last: "forward", main: "out" }[way];
  if (!onwards) return way === "first" ? 0 : game.steps[game.at][way];
  let index = game.at;
  while (game.steps[index][onwards] !== null) index = game.steps[index][onwards];
  return index;
}

/** Scrolls a list, but never the page, until an item shows. */
function reveal(item, box) {
  const offset = item.offsetTop - box.scrollTop;
  if (offset < 0 || offset > box.clientHeight - item.offsetHeight) {
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
  }
}

function showGame(game) {
  current?.element.classList.remove("shown");
  current?.link.removeAttribute("aria-current");
  current = game;
  game.element.classList.add("shown");
  game.link.setAttribute("aria-current", "page");
  reveal(game.link, list.querySelector("ol"));
  for (const move of game.element.querySelectorAll("[data-step]:not([href])")) {
    Object.assign(move, { href: address(game, move.dataset.step), tabIndex: -1 });
  }
}

function show(game, index) {
  if (game !== current) showGame(game);
  const step = game.steps[index];
  const [left, move] = [game.at, index].map((at) => game.find(`[data-step="${at}"]`));
  game.at = index;

  const board = game.find(".board");
  board.setAttribute("viewBox", step.box);
  board.setAttribute("aria-label", step.words);
  board.innerHTML = step.parts.map((part) => fragments[part]).join("");

  left.removeAttribute("aria-current");
  left.tabIndex = -1;
  move.setAttribute("aria-current", "step");
  move.tabIndex = 0;
  // A focus ring left behind would look like a second highlight.
  if (document.activeElement.matches("[data-step]")) move.focus({ preventScroll: true });
  reveal(move, game.find(".moves"));

  game.element.classList.toggle("in-variation", step.line > 0);
  const sign = game.find(".line span");
  if (sign.textContent !== game.signs[step.line]) sign.textContent = game.signs[step.line];
  const texts = [move.textContent, ...step.comments];
  game.find(".now").replaceChildren(...texts.map((textContent) => create("p", { textContent })));
  for (const button of game.element.querySelectorAll("nav button")) {
    button.setAttribute("aria-disabled", [null, index].includes(destination(game, button.dataset.go)));
  }
}

// The address, such as #game=2&move=8&variation=1

function address(game, index) {
  const { move, line } = game.steps[index];
  return `#game=${game.number}&move=${move}${line ? `&variation=${line}` : ""}`;
}

let stepping = false;

/** A run of single steps makes one entry in the history, so that Back need not undo each. */
function remember(isStep) {
  const hash = address(current, current.at);
  if (hash === location.hash) return;
  try {
    history[isStep && stepping ? "replaceState" : "pushState"](null, "", hash);
  } catch {
    // Some previews of attachments forbid it. The board works all the same.
  }
  stepping = isStep;
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [number, move, line] = ["game", "move", "variation"].map((name) => Number(asked.get(name)));
  const game = games.find((each) => each.number === number) ?? games[0];
  const index = game.steps.findIndex((step) => step.move === move && step.line === line);
  show(game, asked.has("move") && index >= 0 ? index : game.shown);
  stepping = false;
}

// The list of games

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function fillList() {
  for (const game of games) {
    const [title, outcome] = ["h2", ".outcome"].map((part) => game.find(part).textContent);
    const tags = [...game.element.querySelectorAll("dd")].map((tag) => tag.textContent);
    game.words = folded([title, outcome, ...tags].join(" "));
    game.link = create("a", { href: `#game=${game.number}` });
    game.link.append(create("span", { textContent: title }), " ", create("small", { textContent: outcome }));
    list.querySelector("ol").appendChild(create("li")).append(game.link);
  }
}

function matches() {
  const words = folded(search.value).split(/\s+/);
  return games.filter((game) => words.every((word) => game.words.includes(word)));
}

function filterList() {
  const found = new Set(matches());
  for (const game of games) game.link.parentNode.hidden = !found.has(game);
  const status = list.querySelector("[role=status]");
  const count = found.size < games.length ? `${found.size} / ${games.length}` : "";
  status.textContent = found.size ? count : status.dataset.none;
}

/** On a wide screen the list is always there, and this changes nothing that shows. */
function openList(open) {
  listButton.setAttribute("aria-expanded", open);
  if (open) reveal(current.link, list.querySelector("ol"));
}

function giveKeysToBoard() {
  openList(false);
  current.find(".board").focus({ preventScroll: true });
}

function choose(game) {
  if (!game) return;
  show(game, game.at);
  remember(false);
  giveKeysToBoard();
  scrollTo(0, 0);
}

// Keys and clicks

const WAYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowDown: "into",
  ArrowUp: "out",
  Escape: "main",
  Home: "first",
  End: "last",
};
const isStep = (way) => way === "back" || way === "forward";
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey;
let held = null;

function onKey(event) {
  if (modified(event) || event.isComposing) return;
  const [key, way] = [event.key.toLowerCase(), WAYS[event.key]];
  if (key === "escape" && (event.target === search || listButton.getAttribute("aria-expanded") === "true")) {
    giveKeysToBoard();
  } else if (event.target === search) {
    if (key !== "enter") return;
    choose(matches()[0]);
  } else if (key === "/" && games.length > 1) {
    openList(true);
    search.focus();
    search.select();
  } else if (key === "n" || key === "p") {
    choose(games[games.indexOf(current) + (key === "n" ? 1 : -1)]);
  } else if (way) {
    const index = destination(current, way);
    if (index === null && !isStep(way)) return; // Up and Down still scroll the page.
    show(current, index ?? current.at);
    // Browsers limit how fast the address may change, so a held key waits for its release.
    if (event.repeat) held = way;
    else remember(isStep(way));
  } else {
    return;
  }
  event.preventDefault();
}

function onClick(event) {
  const target = event.target.closest("a, button");
  if (target === listButton) return openList(listButton.getAttribute("aria-expanded") !== "true");
  if (!list.contains(event.target)) openList(false);
  if (!target || (target.href && (modified(event) || event.shiftKey))) return; // A new tab.
  event.preventDefault();
  if (list.contains(target)) return choose(games.find((game) => game.link === target));
  const way = target.dataset.go;
  show(current, way ? (destination(current, way) ?? current.at) : Number(target.dataset.step));
  remember(isStep(way));
  if (!way) current.find(".board").scrollIntoView({ block: "nearest" });
}

if (games.length) {
  document.body.classList.add("live");
  document.body.classList.toggle("several", games.length > 1);
  fillList();
  followAddress();
  addEventListener("hashchange", followAddress);
  search.addEventListener("input", filterList);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", () => {
    if (held) remember(isStep(held));
    held = null;
  });
}
