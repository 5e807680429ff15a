// The replay page.

const games = [...document.querySelectorAll("article")].map((element) => {
  const data = dataOf(element.querySelector("script"));
  return { ...data, element, at: data.shown, find: (selector) => element.querySelector(selector) };
});
const search = list.querySelector("input");
let current = null;

// The board

function destination(game, way) {
  const onwards = { last: "forward", main: "out" }[way];
  if (!onwards) return way === "first" ? 0 : game.steps[game.at][way];
  let index = game.at;
  while (game.steps[index][onwards] !== null) index = game.steps[index][onwards];
  return index;
}

function drawStep(game, index) {
  const played = [];
  for (let at = index; at; at = game.steps[at].back) played.push(game.steps[at]);
  played.reverse();
  const [step, board] = [game.steps[index], game.find(".board")];
  drawBoard(board, {
    ...game,
    ...step,
    position: played.reduce((position, { move }) => withMove(position, move), game.start),
    numbers: Object.fromEntries(played.map(({ move, number }) => [move.to, number])),
    recent: played.slice(-1).map(({ move }) => move),
  });
  board.append(create("p", "caption", ...step.caption.map((text) => create("span", "", text))));
  board.classList.toggle("with-numbers", game.numbered);
  board.setAttribute("aria-label", step.words);
}

function showGame(game) {
  current?.element.classList.remove("shown");
  current = game;
  game.element.classList.add("shown");
  markEntry(game.link);
  for (const move of game.element.querySelectorAll("[data-step]:not([href])")) {
    Object.assign(move, { href: address(game, move.dataset.step), tabIndex: -1 });
  }
}

function show(game, index) {
  const hadFocus = !focusIsLost();
  notify("");
  if (game !== current) showGame(game);
  const step = game.steps[index];
  const link = (at) => game.find(`[data-step="${at}"]`);
  const [left, move] = [link(game.at), link(index)];
  game.at = index;
  drawStep(game, index);

  left.removeAttribute("aria-current");
  left.tabIndex = -1;
  move.setAttribute("aria-current", "step");
  move.tabIndex = 0;
  // A focus ring left behind would look like a second highlight.
  if (document.activeElement.matches("[data-step]")) move.focus({ preventScroll: true });
  reveal(move, game.find(".moves"));

  game.element.classList.toggle("in-variation", step.variation > 0);
  const [sign, signText] = [game.find(".line span"), game.signs[step.variation]];
  if (sign.textContent !== signText) sign.textContent = signText;
  game.find("[data-go=main]").hidden = !step.variation;
  game.find("[data-go=into]").hidden = step.into === null;
  game.find("[data-go=into] strong").textContent = link(step.into)?.textContent ?? "";
  game.find(".now").replaceChildren(...[move.textContent, ...step.comments].map((text) => create("p", "", text)));
  for (const button of game.element.querySelectorAll("nav button")) {
    button.setAttribute("aria-disabled", [null, index].includes(destination(game, button.dataset.go)));
  }
  if (hadFocus && focusIsLost()) giveKeysToBoard();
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

// The address, such as #game=2&move=8&variation=1, or #game=2&move=8v1

function address(game, index) {
  const { number, variation } = game.steps[index];
  return `#game=${game.number}&move=${number}${variation ? `&variation=${variation}` : ""}`;
}

let stepping = false;

/** A run of single steps makes one entry in the history, so that Back need not undo each. */
function remember(isStep) {
  const hash = address(current, current.at);
  if (hash === location.hash) return;
  setAddress(hash, isStep && stepping);
  stepping = isStep;
}

function followAddress() {
  stepping = false;
  const asked = askedFor();
  const game = asked.has("game") ? games.find(({ number }) => number === Number(asked.get("game"))) : games[0];
  if (!game) {
    show(games[0], 0);
    return notify(say("noGame", { game: asked.get("game"), shown: games[0].number }));
  }
  const [move, variation = asked.get("variation") ?? 0] = asked.get("move")?.split(/v(.*)/i) ?? [];
  if (move === undefined && !variation) return show(game, game.shown);
  const inLine = game.steps.filter((step) => step.variation === Number(variation));
  const step = move === undefined ? inLine[0] : inLine.find(({ number }) => number === Number(move));
  show(game, step ? game.steps.indexOf(step) : 0);
  if (step) return;
  const missing = !inLine.length ? "noVariation" : Number(variation) ? "noMoveThere" : "noMove";
  notify(say(missing, { game: game.number, move, variation }));
}

// The search

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const [GAME, ROUND, WINS] = [words.game, words.round, words.wins].map((each) => each.map(folded));

/** Whether a word of a text starts with what was typed. */
function hasStart(text, typed) {
  for (let at = text.indexOf(typed); at >= 0; at = text.indexOf(typed, at + 1)) {
    if (!/[\p{L}\p{N}]/u.test(text[at - 1] ?? "")) return true;
  }
  return false;
}

function fillList() {
  for (const game of games) {
    const [title, outcome] = ["h2", ".outcome"].map((part) => game.find(part).textContent);
    const tags = [...game.element.querySelectorAll("dd")].map((tag) => tag.textContent);
    game.text = folded([title, outcome, ...tags].join(" "));
    game.players = game.names.map((name, seat) => wordsOf(`${"ABCD"[seat]} ${name}`));
    game.link = addEntry(`#game=${game.number}`, create("span", "", title), " ", create("small", "", outcome));
    game.entry = game.link.parentNode;
  }
}

/** Takes "Ana wins" or "gana Ana" out of the words typed, and gives a test of a game for it. */
function takeWinner(typed) {
  const verb = typed.findIndex((word) => WINS.includes(word));
  if (verb < 0) return () => true;
  const everyName = games.flatMap((game) => game.players.flat());
  // A whole name is not also the start of a longer one: Ana's wins are not Anabel's.
  const fits = (names, word) =>
    wordsOf(word).every((part) =>
      everyName.includes(part) ? names.includes(part) : names.some((name) => name.startsWith(part)),
    );
  const namesAmong = (others) =>
    others.slice(0, [...others.map((word) => fits(everyName, word)), false].indexOf(false));
  const before = namesAmong(typed.slice(0, verb).reverse());
  const named = before.length ? before : namesAmong(typed.slice(verb + 1));
  typed.splice(verb - before.length, named.length + 1);
  return (game) => {
    const winners = game.winners.flatMap((seat) => game.players[seat]);
    return winners.length > 0 && named.every((word) => fits(winners, word));
  };
}

/** Takes "game 7" or "round 7" out of the words typed, and gives a test of a game for it. */
function takeNumber(typed, labels, isNumber) {
  const at = typed.findIndex((word, index) => labels.includes(word) && /^\d/.test(typed[index + 1] ?? ""));
  if (at < 0) return () => true;
  const [_label, number] = typed.splice(at, 2);
  return (game) => isNumber(game, number);
}

const isGame = (game, word) => game.number === Number(word);
const isRound = (game, word) => folded(game.round) === word || parseInt(game.round, 10) === Number(word);

/** The games that match, best first: by number, by round, by whole words, and by their starts. */
function matches() {
  const typed = folded(search.value).replace(/#/g, " ").split(/[\s,]+/).filter(Boolean);
  const tests = [takeNumber(typed, GAME, isGame), takeNumber(typed, ROUND, isRound), takeWinner(typed)];
  const rank = (game, word) =>
    [
      isGame(game, word),
      isRound(game, word),
      game.players.flat().includes(word),
      wordsOf(game.text).includes(word),
      hasStart(game.text, word),
    ].indexOf(true);
  return games
    .filter((game) => tests.every((test) => test(game)))
    .map((game) => ({ game, ranks: typed.map((word) => rank(game, word)) }))
    .filter(({ ranks }) => !ranks.includes(-1))
    .map(({ game, ranks }) => ({ game, total: ranks.reduce((sum, each) => sum + each, 0) }))
    .sort((one, other) => one.total - other.total)
    .map(({ game }) => game);
}

function filterList() {
  const found = matches();
  makeTabStop(null);
  entries.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entries.replaceChildren(...found.map((game) => game.entry));
  if (found.includes(current)) current.link.setAttribute("aria-current", "page");
  makeTabStop(found[0]?.link);
  entries.scrollTop = 0;
  const count = found.length < games.length ? `${found.length} / ${games.length}` : "";
  list.querySelector("[role=status]").textContent = found.length ? count : words.noMatch;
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
let held = null;

function onKey(event) {
  if (modified(event) || event.isComposing) return;
  const [key, way] = [event.key.toLowerCase(), WAYS[event.key]];
  if (key === "escape" && (list.contains(event.target) || listIsOpen())) {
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
  const target = event.target.closest("a, [data-go]");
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
  const everyGame = document.querySelector("#print-all");
  const setPrinting = () => document.body.classList.toggle("print-one", !everyGame.checked);
  everyGame.addEventListener("change", setPrinting);
  addEventListener("pageshow", setPrinting); // A browser may restore the box's tick.
  setPrinting();
  document.querySelector("#print").addEventListener("click", () => print());
}
