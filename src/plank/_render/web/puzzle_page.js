// The puzzle page. A move is legal if it is among a turn's options, which also say what follows.

const { language, colours, kinds, faces, moves, texts } = dataOf(document.querySelector("#tables"));
const puzzles = [...document.querySelectorAll("article")].map((element, index) => ({
  ...dataOf(element.querySelector("script")),
  number: index + 1,
  task: element.querySelector("h2 span").textContent,
}));
const play = document.querySelector(".play");
const [board, message] = [".board", ".message"].map((part) => play.querySelector(part));
const SEATS = "ABCD";
const [REPLY_PAUSE, ANSWER_PAUSE] = [650, 1000];

let puzzle = null;
/**
 * What is on the screen. `stage` is "choosing", "waiting", "wrong", "solved" or "shown".
 * While choosing, `plate` is the one taken from the hand, and `picked` the marker to be moved.
 */
let now = null;

// Progress: the most stars that a puzzle can still give, and whether it has given them

const STARS = 3;
const storageKey = ({ key }) => `plank puzzle ${key}`;

function loadProgress(each) {
  Object.assign(each, { stars: STARS, solved: false });
  try {
    const { stars, solved } = JSON.parse(localStorage.getItem(storageKey(each)));
    if ([1, 2, STARS].includes(stars)) Object.assign(each, { stars, solved: solved === true });
  } catch {
    // Nothing is stored, or the browser allows no storage.
  }
}

function setProgress(each, stars, solved) {
  Object.assign(each, { stars, solved });
  try {
    localStorage.setItem(storageKey(each), JSON.stringify({ stars, solved }));
  } catch {
    // Progress then lasts as long as the page is open.
  }
}

function limitStars(most) {
  if (!puzzle.solved) setProgress(puzzle, Math.min(puzzle.stars, most), false);
}

function starsOf({ stars, solved }) {
  const each = (_item, index) => create("span", solved && index < stars ? "won" : "", "★");
  const element = create("span", "stars", ...Array.from({ length: STARS }, each));
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", solved ? say("stars", { stars, most: STARS }) : words.unsolved);
  return element;
}

function tally() {
  const solved = puzzles.filter((each) => each.solved);
  const stars = solved.reduce((sum, each) => sum + each.stars, 0);
  return { solved: solved.length, total: puzzles.length, stars, most: STARS * puzzles.length };
}

function drawList() {
  for (const each of puzzles) {
    const number = create("b", "", each.solved ? `${each.number} ✓` : each.number);
    each.link.replaceChildren(number, " ", create("small", "", each.length), " ", starsOf(each));
    each.link.classList.toggle("solved", each.solved);
  }
  const counts = tally();
  list.querySelector(".tally").textContent = `${say("tally", counts)}\n${say("stars", counts)}`;
  Object.assign(list.querySelector("progress"), { max: counts.total, value: counts.solved });
  opener.textContent = `✓ ${counts.solved} / ${counts.total}`;
  opener.setAttribute("aria-label", say("tally", counts));
}

// Drawing

function tell(tone, title, ...sentences) {
  message.className = `message ${tone}`;
  const lines = [title && create("b", "", ...[title].flat()), sentences.filter(Boolean).join(" ")];
  message.replaceChildren(...lines.filter(Boolean).map((line) => create("p", "", line)));
}

function instruction() {
  const { turn, plate, picked } = now;
  if (mustPass()) return words.mustPass;
  if (plate && plate.row === undefined) return words.holding;
  if (plate) return turn.moving ? words.laidToMove : words.laid;
  if (turn.moving) return picked ? words.picked : words.move;
  return turn.slots.length ? words.placeOrLay : words.place;
}

function drawSlot(row) {
  const slot = create("button", "slot", "+");
  if (now.plate && now.plate.row === undefined) {
    slot.replaceChildren(drawPlate(now.plate.face, language), create("span", "offer", words.layHere));
  }
  slot.dataset.slot = row;
  slot.setAttribute("aria-label", say("slot", { row }));
  const element = board.querySelector(`[data-row="${row}"]`);
  element.replaceChildren(create("span", "label", row), slot);
}

function labelSquare(square, position) {
  const name = square.dataset.square;
  const [colour, seat] = [colours[colourAt(position, name)], SEATS[position.markers[name]]];
  square.setAttribute("aria-label", `${name}: ${seat ? say("marked", { colour, seat }) : colour}`);
  square.classList.toggle("picked", name === now.picked);
  square.classList.toggle("offered", Boolean(now.picked && optionFor(name)));
  square.classList.toggle("mistake", now.stage === "wrong" && name === now.recent[0].to);
  square.classList.toggle("arriving", name === now.arriving);
}

function drawButtons() {
  const { stage, plate, picked } = now;
  const holding = plate ? ["turn", "putBack"] : picked ? ["putBack"] : null;
  const shown = {
    choosing: mustPass() ? ["pass"] : holding ? [...holding, "hint"] : ["hint", "answer", "skip"],
    waiting: ["hint", "answer", "skip"],
    wrong: ["retry"],
    solved: ["again", "next"],
    shown: ["again", "skip"],
  }[stage];
  const isAlone = (action) => puzzles.length === 1 && ["skip", "next"].includes(action);
  for (const button of play.querySelectorAll("[data-do]")) {
    button.hidden = !shown.includes(button.dataset.do) || isAlone(button.dataset.do);
    button.setAttribute("aria-disabled", stage === "waiting" && button.dataset.do !== "skip");
  }
}

/** The board is made anew, so what had the focus is found again by this selector. */
function selectorOf(element) {
  const key = ["square", "slot", "kind"].find((name) => name in element.dataset);
  return key && `button[data-${key}="${element.dataset[key]}"]`;
}

/** `focus` is a selector for where the keys should go next. */
function draw(focus) {
  const hadFocus = play.contains(document.activeElement);
  const wanted = focus ?? (board.contains(document.activeElement) && selectorOf(document.activeElement));
  const { turn, plate, stage } = now;
  const isChoosing = stage === "choosing";
  const position = shownPosition();
  // Rows are kept free above and below, so that the table stays still while a turn is played.
  const spare = turn.slots.length ? 1 : 0;
  const top = Math.min(position.top, turn.position.top - spare);
  const end = Math.max(position.top + position.faces.length, turn.position.top + turn.position.faces.length + spare);
  drawBoard(board, {
    position,
    language,
    top,
    headed: top,
    rows: end - top,
    recent: now.recent,
    line: now.line,
    names: position.plates.map((_hand, seat) => (puzzle.team.includes(seat) ? words.you : "")),
    toMove: isChoosing ? turn.seat : null,
    player: turn.seat,
    squareTag: "button",
    empty: words.empty,
  });
  board.setAttribute("aria-label", turn.words);
  if (isChoosing) turn.slots.filter((row) => row !== plate?.row).forEach(drawSlot);
  for (const square of board.querySelectorAll("[data-square]")) labelSquare(square, position);
  for (const held of board.querySelectorAll("button.held")) {
    held.setAttribute("aria-label", say("plate", { colour: kinds[held.dataset.kind] }));
    held.setAttribute("aria-pressed", plate?.row === undefined && plate?.face[1] === Number(held.dataset.kind));
  }
  board.querySelector(`[data-row="${plate?.row}"]`)?.classList.add("new");
  if (isChoosing && now.hints >= 3) {
    board.querySelector(`[data-row="${rowOf(firstMove(turn.options[turn.best]).to)}"]`).classList.add("hinted");
  }
  now.arriving = null;

  play.dataset.stage = stage;
  const left = isChoosing || stage === "waiting" ? ` · ${say("movesLeft", { number: turn.left })}` : "";
  play.querySelector("h2").textContent = puzzle.task;
  play.querySelector("header p").textContent = say("inList", { number: puzzle.number, total: puzzles.length }) + left;
  drawButtons();

  const stops = [...board.querySelectorAll(".table button")];
  const target = wanted && play.querySelector(wanted);
  const tabStop = stops.includes(target) ? target : (board.querySelector("[data-square]") ?? stops[0]);
  for (const stop of stops) stop.tabIndex = stop === tabStop ? 0 : -1;
  if (!hadFocus && !focus) return;
  if (target) target.focus({ preventScroll: true });
  if (focusIsLost()) tabStop.focus({ preventScroll: true });
}

function celebrate() {
  const bits = Array.from({ length: 36 }, (_item, index) => {
    const bit = create("span", `colour-${index % 3}`);
    bit.style.left = `${Math.random() * 100}%`;
    bit.style.animationDelay = `${Math.random() * 0.6}s`;
    return bit;
  });
  board.append(create("div", "confetti", ...bits));
}

// Choosing a move

const firstMove = (option) => moves[option.moves[0]];
const mustPass = () => !firstMove(now.turn.options[0]).to;
const colourAt = (position, square) => position.faces[rowOf(square) - position.top][COLUMNS.indexOf(square[0])];

function shownPosition() {
  const { position, plate, turn } = now;
  return plate?.row === undefined ? position : withPlate(position, turn.seat, plate.face, plate.row);
}

/** The legal move that ends on a square, with the plate that is laid and the marker that is picked. */
function optionFor(square) {
  const face = now.plate?.row === undefined ? undefined : now.plate.face;
  return now.turn.options.find((option) => {
    const move = firstMove(option);
    return move.to === square && move.from === now.picked && String(move.face) === String(face);
  });
}

function chooseWith(change, focus) {
  Object.assign(now, change);
  tell("", "", instruction());
  draw(focus);
}

function refuse(reason) {
  tell("refused", words.refused, `${reason}.`);
}

function tapSquare(square) {
  const { turn, plate, picked } = now;
  const position = shownPosition();
  const why = (key) => texts[turn.refusals[key]];
  if (why(square)) return refuse(why(square));
  if (square in position.markers) return chooseWith({ picked: square === picked ? undefined : square });
  if (plate && plate.row !== rowOf(square)) {
    return tell("refused", "", plate.row === undefined ? words.holding : words.onNewPlate);
  }
  const option = optionFor(square);
  if (option) return attempt(option);
  refuse(turn.moving && !picked ? why("unpicked") : why(colourAt(position, picked ?? square)));
}

function tapHeld(kind) {
  if (now.plate?.face[1] === kind && now.plate.row === undefined) return ACTIONS.turn();
  chooseWith({ plate: { face: faces[kind][0] } }, "[data-slot]");
}

function tapSlot(row) {
  if (!now.plate) return tell("refused", "", words.pickFirst);
  chooseWith({ plate: { ...now.plate, row } }, `[data-square="b${row}"]`);
}

// Playing it out

function startTurn(turn, recent = []) {
  now = { stage: "choosing", turn, position: turn.position, recent, before: recent, line: [], hints: 0 };
}

/** Shows moves one after another. It gives false if the pupil has gone elsewhere meanwhile. */
async function animate(indexes, pause) {
  const mine = Object.assign(now, { stage: "waiting", plate: undefined, picked: undefined, recent: [] });
  for (const index of indexes) {
    if (now.recent.length) await new Promise((resume) => setTimeout(resume, pause));
    if (now !== mine) return false;
    const move = moves[index];
    const recent = [...now.recent, move].slice(-now.position.plates.length);
    Object.assign(now, { position: withMove(now.position, move), recent, arriving: move.to });
    draw();
  }
  now.arriving = now.recent[now.recent.length - 1].to;
  return true;
}

async function attempt(option) {
  if (!option.wins) limitStars(2);
  tell("", "", "…");
  if (!(await animate(option.moves, REPLY_PAUSE))) return;
  const replies = now.recent.slice(1);
  const said = replies.map(({ seat, to }) => say(to ? "answers" : "passes", { seat: SEATS[seat], square: to }));
  if (option.next !== null) {
    const [{ arriving, turn }, next] = [now, puzzle.turns[option.next]];
    startTurn(next, replies);
    now.arriving = arriving;
    const partner = next.seat !== turn.seat && say("partner", { seat: SEATS[next.seat] });
    tell("right", words.right, ...said, partner, instruction());
    return draw();
  }
  Object.assign(now, { stage: option.wins ? "solved" : "wrong", line: option.line });
  if (option.wins) return win(texts[option.verdict]);
  tell("wrong", words.wrong, ...said, texts[option.verdict]);
  draw("[data-do=retry]");
}

function win(verdict) {
  setProgress(puzzle, puzzle.stars, true);
  drawList();
  const counts = tally();
  const title = puzzle.stars === STARS ? words.perfect : words.solved;
  const ending = counts.solved === counts.total ? `${words.allSolved} ${say("stars", counts)}` : say("tally", counts);
  tell("right", [title, " ", starsOf(puzzle)], verdict, `${ending}.`);
  draw("[data-do=next]");
  celebrate();
}

async function showAnswer() {
  limitStars(1);
  const { turn } = now;
  const line = [turn.options[turn.best]];
  for (let next = line[0].next; next !== null; next = line[line.length - 1].next) {
    line.push(puzzle.turns[next].options[puzzle.turns[next].best]);
  }
  tell("hint", words.answer, turn.answer, `(${turn.solution})`);
  if (!(await animate(line.flatMap((option) => option.moves), ANSWER_PAUSE))) return;
  Object.assign(now, { stage: "shown", recent: [], line: line[line.length - 1].line });
  if (!puzzle.solved) message.append(create("p", "", words.yourself));
  draw("[data-do=again]");
}

function giveHint() {
  limitStars(2);
  const { hints } = now.turn;
  now.hints = Math.min(now.hints + 1, hints.length);
  const title = say("hint", { number: now.hints, total: hints.length });
  // The idea gives way to the later hints, which belong together.
  tell("hint", title, ...hints.slice(now.hints > 1 ? 1 : 0, now.hints).map((hint) => texts[hint]));
  draw();
}

// Going from puzzle to puzzle

function openPuzzle(next) {
  puzzle = next;
  notify("");
  markEntry(puzzle.link);
  startTurn(puzzle.turns[0]);
  tell("", "", words.goal, instruction());
  draw();
}

function choose(next) {
  if (!next) return;
  openList(false);
  openPuzzle(next);
  setAddress(`#puzzle=${next.number}`);
  board.querySelector('.table [tabindex="0"]').focus({ preventScroll: true });
  scrollTo(0, 0);
}

function nextUnsolved() {
  const others = [...puzzles.slice(puzzle.number), ...puzzles.slice(0, puzzle.number - 1)];
  choose(others.find((each) => !each.solved) ?? others[0]);
}

function followAddress() {
  const number = askedFor().get("puzzle");
  const asked = puzzles[Number(number) - 1];
  openPuzzle(asked ?? puzzles.find((each) => !each.solved) ?? puzzles[0]);
  if (number !== null && !asked) notify(say("noPuzzle", { number }));
}

// Keys and taps

const ACTIONS = {
  turn: () => chooseWith({ plate: { ...now.plate, face: [...now.plate.face].reverse() } }),
  putBack: () => chooseWith({ plate: undefined, picked: undefined }),
  pass: () => attempt(now.turn.options[0]),
  retry() {
    const { turn, before, hints, recent } = now;
    startTurn(turn, before);
    chooseWith({ hints }, `[data-square="${recent[0].to}"]`);
  },
  again: () => openPuzzle(puzzle),
  hint: giveHint,
  answer: showAnswer,
  skip: nextUnsolved,
  next: nextUnsolved,
};

/** Does what a button does, if that button is on offer. */
function act(action) {
  const button = play.querySelector(`[data-do=${action}]`);
  if (!button.hidden && button.getAttribute("aria-disabled") !== "true") ACTIONS[action]();
}

function onTap(event) {
  const { square, slot, kind, do: action } = event.target.closest("button")?.dataset ?? {};
  // The second half of a double tap lands on a button that was not there for the first.
  if (event.detail > 1 && ["answer", "skip"].includes(action)) return;
  if (action) act(action);
  else if (now.stage !== "choosing") return;
  else if (square) tapSquare(square);
  else if (slot) tapSlot(Number(slot));
  else if (kind) tapHeld(Number(kind));
}

function moveFocus(from, across, down) {
  const rows = [...board.querySelectorAll(".row")].map((row) => [...row.querySelectorAll("button")]);
  const index = rows.findIndex((row) => row.includes(from));
  const column = rows[index].length > 1 ? rows[index].indexOf(from) : 1;
  const row = rows[index + down] ?? [];
  const next = row.length > 1 ? row[column + across] : row[0];
  if (!next) return;
  from.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = { t: "turn", h: "hint", escape: "putBack" };

function onKey(event) {
  if (modified(event)) return;
  const key = event.key.toLowerCase();
  if (event.key in ARROWS && event.target.matches(".table button")) {
    moveFocus(event.target, ...ARROWS[event.key]);
  } else if (key === "escape" && listIsOpen()) {
    openList(false);
    opener.focus();
  } else if (key === "n" || key === "p") {
    choose(puzzles[puzzle.number - (key === "n" ? 0 : 2)]);
  } else if (key in KEYS) {
    act(KEYS[key]);
  } else {
    return;
  }
  event.preventDefault();
}

/** On a school's computer, the next pupil wants a fresh start. It takes two taps. */
function offerToForget(button) {
  const reset = () => (button.textContent = words.forget);
  reset();
  button.addEventListener("blur", reset);
  opener.addEventListener("click", reset);
  button.addEventListener("click", () => {
    if (button.textContent === words.forget) return (button.textContent = words.forgetSure);
    reset();
    for (const each of puzzles) setProgress(each, STARS, false);
    drawList();
    choose(puzzles[0]);
  });
}

document.body.classList.add("live", "several");
for (const each of puzzles) {
  loadProgress(each);
  each.link = addEntry(`#puzzle=${each.number}`);
  each.link.addEventListener("click", (event) => {
    if (modified(event) || event.shiftKey) return; // A new tab.
    event.preventDefault();
    choose(each);
  });
}
offerToForget(list.appendChild(document.querySelector("#forget")));
drawList();
followAddress();
addEventListener("hashchange", followAddress);
play.addEventListener("click", onTap);
document.addEventListener("keydown", onKey);
