// A solution's short description, as page.py writes it. Counts of moves are BigInts.
// A position is `homes`: the peg of each disk, smallest first.

class Plan {
  constructor({ start, shapes, parts, prices }) {
    this.start = start;
    this.parts = parts;
    this.shapes = shapes.map(([disks, source, target, parts]) => ({
      disks,
      source,
      target,
      parts,
    }));
    // A shape is made of lower towers and single moves, so this order weighs its parts first.
    const lowestFirst = (a, b) => a.disks - b.disks || a.parts.length - b.parts.length;
    for (const shape of [...this.shapes].sort(lowestFirst)) {
      const single = { length: 1n, cost: BigInt(prices[shape.source][shape.target]) };
      Object.assign(shape, shape.parts.length ? this.weigh(shape.parts) : single);
    }
    this.length = this.weigh(parts).length;
  }

  weigh(parts) {
    let length = 0n;
    let cost = 0n;
    for (let i = 0; i < parts.length; i += 2) {
      length += this.shapes[parts[i]].length;
      cost += this.shapes[parts[i]].cost;
    }
    return { length, cost };
  }

  // The homes after `step` moves, the last of those moves, and their cost. Whole parts are skipped.
  seek(step) {
    const found = { homes: [...this.start], move: null, cost: 0n };
    let parts = this.parts;
    let base = 0;
    for (let i = 0; step > 0n;) {
      const { disks, source, target, length, cost, parts: inner } = this.shapes[parts[i]];
      const smaller = base + parts[i + 1];
      if (inner.length && length >= step) {
        [parts, base, i] = [inner, smaller, 0];
        continue;
      }
      found.homes.fill(target, smaller, smaller + disks);
      found.cost += cost;
      step -= length;
      if (!step) found.move = { disk: smaller + 1, source, target };
      i += 2;
    }
    return found;
  }
}
