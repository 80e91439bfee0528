// The user's own moves, from some step of the plan on, under the puzzle's rules.

const pegName = (peg) => String.fromCharCode(65 + peg);
const wayWords = ({ source, target }) => `from ${pegName(source)} to ${pegName(target)}`;
const moveWords = (move) => `disk ${move.disk} ${wayWords(move)}`;
const sameWay = (a, b) => a.source === b.source && a.target === b.target;

class Game {
  constructor(puzzle, plan, step) {
    const { homes, move, cost } = plan.seek(step);
    Object.assign(this, { puzzle, plan, step, homes, cost, moveBefore: move, moves: [] });
  }

  get lastMove() {
    return this.moves.at(-1) ?? this.moveBefore;
  }

  get isWon() {
    const { start, goal } = this.puzzle;
    if (goal) return this.homes.every((peg, i) => peg === goal[i]);
    return this.homes.every((peg) => peg === this.homes[0] && peg !== start[0]);
  }

  // The top disk of a peg, or 0.
  top(peg) {
    return this.homes.indexOf(peg) + 1;
  }

  moveOf(source, target) {
    return { disk: this.top(source), source, target };
  }

  price({ source, target }) {
    return BigInt(this.puzzle.prices[source][target]);
  }

  fits({ disk, source, target }) {
    return disk > 0 && source !== target && disk <= (this.top(target) || disk);
  }

  // Why a move of a top disk to another peg may not be played, or null.
  refusal(move) {
    if (!this.fits(move)) {
      return `Disk ${move.disk} cannot go on disk ${this.top(move.target)}, which is smaller.`;
    }
    if (!this.price(move)) return `The rules allow no move ${wayWords(move)}.`;
    if (!this.puzzle.priority) return null;
    if (this.isWon) return "The tower stands on another peg, so play has ended.";
    if (move.disk === this.lastMove?.disk) return `Disk ${move.disk} may not move twice running.`;
    const due = this.moveByPriority();
    return sameWay(move, due) ? null : `The priority puts another move first: ${moveWords(due)}.`;
  }

  play(move) {
    this.moves.push(move);
    this.homes[move.disk - 1] = move.target;
    this.cost += this.price(move);
  }

  undo() {
    const move = this.moves.pop();
    this.homes[move.disk - 1] = move.source;
    this.cost -= this.price(move);
    return move;
  }

  // A best move from here, or null where the page cannot know one.
  hint() {
    if (this.puzzle.priority) return this.moveByPriority();
    if (this.puzzle.classic) return this.classicHint();
    const step = this.step + BigInt(this.moves.length);
    if (this.puzzle.isAnswer || step >= this.plan.length) return null;
    const onTrack = String(this.plan.seek(step).homes) === String(this.homes);
    return onTrack ? this.plan.seek(step + 1n).move : null;
  }

  moveByPriority() {
    const moves = this.puzzle.priority.map(([source, target]) => this.moveOf(source, target));
    return moves.find((move) => this.fits(move) && move.disk !== this.lastMove?.disk);
  }

  classicHint() {
    const { goal } = this.puzzle;
    const distance = classicDistance(this.homes, goal);
    const moves = [0, 1, 2].flatMap((source) => [0, 1, 2].map((peg) => this.moveOf(source, peg)));
    return moves.find((move) => {
      const after = this.homes.map((peg, i) => (i + 1 === move.disk ? move.target : peg));
      return this.fits(move) && classicDistance(after, goal) < distance;
    });
  }
}

// The largest disk that differs goes directly or by the third peg; the others gather and scatter.
function classicDistance(homes, goal) {
  const smaller = homes.findLastIndex((peg, i) => peg !== goal[i]);
  if (smaller < 0) return 0n;
  const [source, target] = [homes[smaller], goal[smaller]];
  const spare = 3 - source - target;
  const around = (first, last) => gathering(homes, smaller, first) + gathering(goal, smaller, last);
  const direct = around(spare, spare) + 1n;
  const detour = around(target, source) + (1n << BigInt(smaller)) + 1n;
  return direct < detour ? direct : detour;
}

// The fewest moves that pile the smallest `disks` disks on a peg.
function gathering(homes, disks, peg) {
  let moves = 0n;
  for (let i = disks - 1; i >= 0; i--) {
    if (homes[i] !== peg) {
      moves += 1n << BigInt(i);
      peg = 3 - peg - homes[i];
    }
  }
  return moves;
}
