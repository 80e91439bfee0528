// The pegs and disks on the page. All places are percentages, so they fit any width.

// Past this many disks their own labels get small, and each peg names its top disk.
const CROWD = 24;

function addElement(parent, tag, className, text) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  parent.append(element);
  return element;
}

class Stage {
  // `choose(peg)` is called for a tap or a key press on a peg, and for both ends of a drag.
  constructor(root, { start, prices, colours }, choose) {
    const pegLevels = Math.max(start.length, 3) + 0.5;
    const headroom = Math.max(1.8, pegLevels / 8);
    this.levels = pegLevels + headroom;
    this.airLevel = pegLevels + 0.15;
    root.style.setProperty("--pegs", prices.length);
    root.style.setProperty("--levels", this.levels);
    root.style.setProperty("--headroom", headroom / this.levels);
    this.pegs = prices.map((_, peg) => addElement(root, "button", "peg", pegName(peg)));
    this.disks = start.map((_, i) => {
      const disk = addElement(root, "div", "disk", i + 1);
      const [background, color] = colours[i % colours.length];
      const share = 0.2 + (0.74 * (i + 1)) / Math.max(start.length, 3);
      Object.assign(disk.style, { background, color, width: `${(100 * share) / prices.length}%` });
      return disk;
    });
    this.listen(root, choose);
  }

  // A press lifts a disk and a release drops it, so that scrolling over the pegs plays no move.
  listen(root, choose) {
    const pegUnder = ({ x, y }) =>
      this.pegs.indexOf(document.elementFromPoint(x, y)?.closest(".peg"));
    let press = null;
    root.addEventListener("pointerdown", (event) => {
      const peg = pegUnder(event);
      if (event.button || peg < 0) return;
      press = { lifted: this.held === null ? peg : null };
      if (this.held === null) choose(peg);
    });
    document.addEventListener("pointerup", (event) => {
      const peg = pegUnder(event);
      if (press && this.held !== null && peg >= 0 && peg !== press.lifted) choose(peg);
      press = null;
    });
    root.addEventListener("pointercancel", () => {
      if (this.held !== null && this.held === press?.lifted) choose(this.held);
      press = null;
    });
    // Only the keyboard gives a peg the focus, so Space still plays after a click.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    this.pegs.forEach((button, peg) => {
      // A click that no pointer made comes from the keyboard or a screen reader.
      button.addEventListener("click", (event) => event.detail || choose(peg));
    });
  }

  // Show a position, with the top disk of peg `held` in the air.
  show(homes, held) {
    this.held = held;
    const stacks = this.pegs.map(() => []);
    for (let i = homes.length - 1; i >= 0; i--) {
      const level = stacks[homes[i]].push(i + 1) - 1;
      const isHeld = homes[i] === held && homes.indexOf(held) === i;
      Object.assign(this.disks[i].style, this.place(homes[i], isHeld ? this.airLevel : level));
    }
    this.pegs.forEach((button, peg) => {
      button.setAttribute("aria-label", `Peg ${pegName(peg)}: ${stacks[peg].join(" ") || "empty"}`);
      button.setAttribute("aria-pressed", peg === held);
      if (homes.length > CROWD) this.nameTop(button.firstChild, peg, stacks[peg].at(-1));
    });
    this.flight?.cancel();
  }

  nameTop(label, peg, disk) {
    label.replaceChildren(pegName(peg));
    if (disk) addElement(label, "small", "", ` top ${disk}`);
  }

  // Lift, cross and drop a disk that `show` has just put on its target.
  fly({ disk, source, target }, homes, milliseconds, isLifted = false) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const larger = (peg) => homes.slice(disk).filter((home) => home === peg).length;
    const way = [
      this.place(source, larger(source)),
      this.place(source, this.airLevel),
      this.place(target, this.airLevel),
      this.place(target, larger(target)),
    ];
    const timing = { duration: milliseconds, easing: "ease-in-out" };
    this.flight = this.disks[disk - 1].animate(way.slice(isLifted ? 1 : 0), timing);
  }

  // Frame the two pegs of a move in a colour, or no peg.
  point(move, colour) {
    this.pegs.forEach((button, peg) => {
      const role = { [move?.source]: "from", [move?.target]: "to" }[peg];
      if (role) button.dataset.role = role;
      else delete button.dataset.role;
      button.style.setProperty("--role-colour", `var(--${colour})`);
    });
  }

  place(peg, level) {
    return {
      left: `${(100 * (peg + 0.5)) / this.pegs.length}%`,
      bottom: `${(100 * level) / this.levels}%`,
    };
  }
}
