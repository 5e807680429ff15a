"use strict";
// Shows the drawings that plank made. It knows nothing of the rules.

const fragments = [];
const games = [...document.querySelectorAll("article")].map((element) => {
  const data = JSON.parse(element.querySelector("script").textContent);
  for (const fragment of data.fragments) fragments.push(fragment);
  return { element, steps: data.steps, at: data.shown };
});
const chooser = document.querySelector("select");
let current = 0;

function destination(game, way) {
  if (way === "first") return 0;
  if (way !== "last") return game.steps[game.at][way];
  let index = game.at;
  while (game.steps[index].forward !== null) index = game.steps[index].forward;
  return index;
}

function showStep(index) {
  if (index === null) return;
  const game = games[current];
  const find = (selector) => game.element.querySelector(selector);
  const step = game.steps[index];
  game.at = index;

  const board = find(".board");
  board.setAttribute("viewBox", step.box);
  board.setAttribute("aria-label", step.words);
  board.innerHTML = step.parts.map((part) => fragments[part]).join("");

  find("[aria-current]")?.removeAttribute("aria-current");
  const move = find(`[data-step="${index}"]`);
  move.setAttribute("aria-current", "step");
  const list = find(".moves");
  const offset = move.offsetTop - list.scrollTop;
  if (offset < 0 || offset > list.clientHeight - move.offsetHeight) {
    list.scrollTop = move.offsetTop - list.clientHeight / 2;
  }

  const paragraph = (text) => Object.assign(document.createElement("p"), { textContent: text });
  find(".now").replaceChildren(...[move.textContent, ...step.comments].map(paragraph));
  for (const button of game.element.querySelectorAll("[data-go]")) {
    button.setAttribute("aria-disabled", [null, index].includes(destination(game, button.dataset.go)));
  }
}

function showGame(index) {
  if (!games[index]) return;
  games[current].element.hidden = true;
  current = chooser.selectedIndex = index;
  games[index].element.hidden = false;
  showStep(games[index].at);
}

const WAYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowDown: "into",
  ArrowUp: "out",
  Home: "first",
  End: "last",
};

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !games.length) return;
  const key = event.key.toLowerCase();
  if (key === "n" || key === "p") {
    showGame(current + (key === "n" ? 1 : -1));
  } else if (event.key in WAYS) {
    const index = destination(games[current], WAYS[event.key]);
    const vertical = event.key === "ArrowDown" || event.key === "ArrowUp";
    // Up and down still scroll the page, and work the list of games.
    if (vertical && (index === null || event.target === chooser)) return;
    showStep(index);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const data = event.target.closest("button")?.dataset;
  if (!data) return;
  showStep(data.go ? destination(games[current], data.go) : Number(data.step));
  games[current].element.querySelector(".board").scrollIntoView({ block: "nearest" });
});

for (const game of games) {
  chooser.add(new Option(game.element.querySelector("h2").textContent));
  game.element.hidden = true;
}
chooser.hidden = games.length < 2;
chooser.addEventListener("change", () => showGame(chooser.selectedIndex));
document.body.classList.add("live");
showGame(0);
