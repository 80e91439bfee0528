// The controls. The page shows `game`: a step of the plan, and the user's own moves after it.

const byId = (id) => document.getElementById(id);
const puzzle = JSON.parse(byId("data").textContent);
const plan = new Plan(puzzle);
const stage = new Stage(byId("stage"), puzzle, choosePeg);

// An illegal move is one more step, which changes nothing.
const lastStep = plan.length + (puzzle.offender ? 1n : 0n);
const firstWaste = puzzle.firstWaste === null ? null : BigInt(puzzle.firstWaste);
const notches = lastStep < 10000n ? lastStep : 10000n;
const SPEEDS = [...new Set([0.5, 1, 2, 4, 8, 20, 100, 1e4, 1e6, puzzle.speed])].sort(
  (a, b) => a - b,
);
const FASTEST_FLIGHT = 10;
const HAND_MILLISECONDS = 250;

let step, game;
let held = null;
// While playing: the time up to which moves have been shown, and the frame that is awaited.
let playback = null;

const speed = () => SPEEDS[byId("speed").selectedIndex];
const isOwnGame = () => game.moves.length > 0;
const atMost = (a, b) => (a < b ? a : b);

function render(message = "", tone = "") {
  const [text, mark] = isOwnGame() ? [ownCaption(), ""] : planCaption();
  const cost = puzzle.priced ? `. Cost so far: ${numberWords(game.cost)}` : "";
  Object.assign(byId("caption"), { textContent: text + cost, className: mark });
  Object.assign(byId("message"), { textContent: message, className: tone });
  byId("caption").setAttribute("aria-live", playback ? "off" : "polite");
  stage.show(game.homes, held);
  const [source, target] = puzzle.offender?.pegs ?? [];
  if (mark === "illegal") stage.point({ source, target }, "red");
  else stage.point(mark ? game.lastMove : null, "amber");
  byId("slider").value = lastStep ? String((step * notches) / lastStep) : 0;
  byId("slider").setAttribute("aria-valuetext", text);
  byId("play").textContent = playback ? "Pause" : "Play";
  byId("transport").disabled = isOwnGame();
  byId("undo").disabled = byId("leave").disabled = !isOwnGame();
  // A disabled control would swallow the keys.
  if (document.activeElement.matches(":disabled")) document.activeElement.blur();
}

function planCaption() {
  const move = `Move ${numberWords(step)}`;
  if (!step)
    return [`Start: ${counted(lastStep, "move")} to ${puzzle.isAnswer ? "replay" : "go"}`, ""];
  if (step > plan.length) return [`${move} is illegal: ${puzzle.offender.words}`, "illegal"];
  if (step === firstWaste) return [`${move} is wasted: ${moveWords(game.lastMove)}`, "wasted"];
  return [`${move} of ${numberWords(lastStep)}: ${moveWords(game.lastMove)}`, ""];
}

function ownCaption() {
  return `Your move ${numberWords(game.step + BigInt(game.moves.length))}: ${moveWords(game.lastMove)}`;
}

// Watching the plan

function goTo(wanted) {
  const before = game;
  step = atMost(wanted < 0n ? 0n : wanted, lastStep);
  game = new Game(puzzle, plan, atMost(step, plan.length));
  held = null;
  render();
  if (!before || before.moves.length || speed() > FASTEST_FLIGHT) return;
  const milliseconds = Math.min(800 / speed(), playback ? Infinity : 400);
  if (game.step === before.step + 1n) stage.fly(game.lastMove, game.homes, milliseconds);
  if (game.step === before.step - 1n)
    stage.fly(reversed(before.lastMove), game.homes, milliseconds);
}

function reversed({ disk, source, target }) {
  return { disk, source: target, target: source };
}

function pause() {
  cancelAnimationFrame(playback?.frame);
  playback = null;
}

function jump(wanted) {
  if (isOwnGame()) return;
  pause();
  goTo(wanted);
}

function togglePlay() {
  if (isOwnGame()) return;
  if (playback) return jump(step);
  const isRewound = step === lastStep;
  playback = { since: performance.now() - (isRewound ? 0 : 1000 / speed()) };
  playback.frame = requestAnimationFrame(advance);
  goTo(isRewound ? 0n : step);
}

function advance(now) {
  const interval = 1000 / speed();
  // Time in which the page was hidden, or ran at a lower speed, is not made up for.
  playback.since = Math.max(playback.since, now - interval - 100);
  const due = Math.floor((now - playback.since) / interval);
  playback.frame = requestAnimationFrame(advance);
  if (due < 1) return;
  playback.since += due * interval;
  const stop = firstWaste !== null && step < firstWaste ? firstWaste : lastStep;
  const wanted = atMost(step + BigInt(due), stop);
  if (wanted === stop) pause();
  goTo(wanted);
}

function jumpToTyped(event) {
  event.preventDefault();
  const wanted = parseNumber(byId("wanted").value);
  pause();
  if (wanted === null) return render("Type a whole number, like 1000, 10^18 or 2^63-1.", "illegal");
  if (wanted < 0n || wanted > lastStep)
    return render(`The moves go from 0 to ${numberWords(lastStep)}.`, "illegal");
  goTo(wanted);
}

function changeSpeed(notch) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, menu.selectedIndex + notch));
}

// Playing by hand

function choosePeg(peg) {
  if (peg >= puzzle.prices.length) return;
  pause();
  const source = held;
  held = source === null && game.top(peg) ? peg : null;
  if (held !== null) return render(`Disk ${game.top(peg)} is lifted. Choose a peg for it.`);
  if (source === null) return render(`Peg ${pegName(peg)} is empty.`, "illegal");
  if (source === peg) return render();
  const move = game.moveOf(source, peg);
  const refusal = game.refusal(move);
  if (refusal) return render(refusal, "illegal");
  game.play(move);
  render(game.isWon ? `Solved in ${counted(game.step + BigInt(game.moves.length), "move")}.` : "");
  stage.fly(move, game.homes, HAND_MILLISECONDS, true);
}

function putBack() {
  held = null;
  render();
}

function undo() {
  if (!isOwnGame()) return;
  const move = game.undo();
  putBack();
  stage.fly(reversed(move), game.homes, HAND_MILLISECONDS);
}

function hint() {
  pause();
  held = null;
  if (game.isWon) return render("The puzzle is solved.");
  const move = game.hint();
  if (!move) return render("Under these rules the page has no hint from here.");
  const left = puzzle.classic
    ? `, with ${counted(classicDistance(game.homes, puzzle.goal), "move")} to go`
    : "";
  render(`Hint: ${moveWords(move)}${left}.`);
  stage.point(move, "accent");
}

// Wiring

const BUTTONS = {
  start: () => jump(0n),
  back: () => jump(step - 1n),
  play: togglePlay,
  next: () => jump(step + 1n),
  end: () => jump(lastStep),
  leave: () => goTo(step),
  hint,
  undo,
};
const KEYS = {
  " ": togglePlay,
  Home: BUTTONS.start,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.next,
  End: BUTTONS.end,
  Backspace: undo,
  Escape: putBack,
  "?": hint,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  "/": () => byId("wanted").focus(),
};

function actionOf({ key, target, ctrlKey, metaKey, altKey }) {
  if (target.id === "wanted") return key === "Escape" ? () => target.blur() : null;
  if (ctrlKey || metaKey || altKey) return key === "z" && !altKey ? undo : null;
  // These keys already mean something to the control that has the focus.
  if (key === " " && target.matches("button, select")) return null;
  if (/^[1-9]$/.test(key)) return () => choosePeg(key - 1);
  if (/^[a-z]$/i.test(key)) return () => choosePeg(key.toUpperCase().charCodeAt(0) - 65);
  return KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
byId("jump").addEventListener("submit", jumpToTyped);
byId("slider").max = String(notches);
byId("slider").addEventListener("input", ({ target }) =>
  jump((BigInt(target.value) * lastStep) / notches),
);
for (const each of SPEEDS) {
  byId("speed").add(
    new Option(`${each.toLocaleString("en")} a second`, each, false, each === puzzle.speed),
  );
}
goTo(BigInt(puzzle.step));
