// What every explorer does: keep a state, mirror it in the controls and the address, fetch its
// tables, and draw at most once a frame.

import { listText, readState, rememberState, withState } from "./address.js";
import { clamp, decimalsOf, fixed, plain, readable, snapped } from "./numbers.js";
import { followPointer, rangeOf, stopUnder } from "./pointer.js";
import { readItems, readList, Refusal } from "./typing.js";

const SETTLE_MS = 250;
const TYPING_MS = 700;
const LONG_LIST = 300; // characters, too many to lay out in each frame of a drag
const PAGE = document.documentElement;

export const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/** Set only the properties that differ, since the browser does work even for the same value. */
export function mend(node, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (String(node[name]) !== String(value)) node[name] = value;
  }
}

export class Explorer {
  /**
   * A subclass supplies fields(), tableName() and draw(table), which returns a spoken summary.
   * It may supply grab(x, y), which returns a function that follows a pointer across the picture.
   */
  constructor(root) {
    this.root = root;
    this.settings = JSON.parse(root.querySelector("script[type='application/json']").textContent);
    this.stage = root.querySelector(".stage");
    // Two drawings lie on each other, so that a drag repaints only the light one.
    [this.back, this.front] = this.stage.querySelectorAll("svg");
    this.tables = new Map();
    this.memos = new Map();
    this.glides = new Map();
    this.say = this.say.bind(this);
    this.state = readState(this.fields(), location.search);

    this.all(".moved:not([type=radio]), .moved:checked").forEach((control) => this.take(control));
    this.listenToControls();
    this.listenToPointers();
    this.listenToHistory();
    root.addEventListener("fl-table", ({ detail }) => {
      this.tables.set(detail.name, detail.table);
      this.redraw();
    });
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      // Sized in percent, a drawing would be laid out anew each time the page measures the stage.
      const size = { width: `${this.width}px`, height: `${this.height}px` };
      for (const layer of [this.back, this.front]) Object.assign(layer.style, size);
      this.redraw();
    }).observe(this.stage);
    this.updateLinks();
  }

  /** The page's controls are fixed, so each selector is looked up once. */
  all(selector) {
    return this.memo(selector, [], () => [...this.root.querySelectorAll(selector)]);
  }

  control(name) {
    return this.all(`[name="${name}"]`)[0];
  }

  listenToControls() {
    this.root.addEventListener("input", ({ target }) => {
      if (!target.matches(".typed")) return this.take(target);
      this.editing = target;
      // A list is drawn as it grows. One number waits, or the 4 of 40 tosses would cut the heads.
      if (!target.matches("textarea")) return;
      if (target.value.includes("\n")) {
        const caret = target.selectionEnd;
        target.value = target.value.replaceAll("\n", " "); // a pasted column stays in sight
        target.setSelectionRange(caret, caret);
      }
      this.take(target, TYPING_MS);
    });
    this.root.addEventListener(
      "change",
      ({ target }) => target.matches(".typed") && this.take(target),
    );
    this.root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-action]");
      if (button && button.ariaDisabled !== "true") this[button.dataset.action](button);
    });
  }

  listenToPointers() {
    const follow = (surface, grab) => {
      let before;
      const begin = (event) => {
        before = { ...this.state };
        const move = this.root.dataset.status === "ready" && grab(event);
        this.dragging = Boolean(move);
        return move || null;
      };
      followPointer(surface, begin, (cancelled) => {
        this.dragging = false;
        if (cancelled) this.set(before);
        this.redraw();
      });
    };
    const point = ({ clientX, clientY }) => {
      const { left, top, width } = this.stage.getBoundingClientRect();
      const zoom = width / this.width;
      return [(clientX - left) / zoom, (clientY - top) / zoom];
    };
    follow(this.stage.querySelector(".picture"), (start) => {
      const move = this.grab?.(...point(start));
      return move && ((event) => move(...point(event)));
    });
    for (const slider of this.all("[type=range]")) {
      const slide = (event) => this.set(this.entered(slider.name, stopUnder(slider, event)));
      follow(slider, (start) => start.pointerType !== "mouse" && slide);
    }
  }

  listenToHistory() {
    // The address is written before a link is followed, so that Back finds it whole.
    addEventListener(
      "click",
      ({ target }) => this.unwritten && target.closest("a") && this.remember(),
      true,
    );
    addEventListener("popstate", () => {
      clearTimeout(this.unwritten);
      this.unwritten = this.editing = null;
      this.state = readState(this.fields(), location.search);
      this.showView(new URLSearchParams(location.search).get("present") === "1");
      this.warn("");
      this.redraw();
    });
  }

  /** Obey a control, or say why not after `patience` ms. */
  take(control, patience = 0) {
    try {
      this.set(this.read(control));
      if (patience) this.editing = control;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.editing = control;
      clearTimeout(this.warning);
      this.warning = setTimeout(
        () => this.warn(this.say(error.key, error.values), control),
        patience,
      );
    }
  }

  /** The changes that a control asks for. A subclass with a list supplies readList(text). */
  read(control) {
    const { name, value, dataset } = control;
    if (control.matches("textarea")) return { [name]: listText(this.readList(value)) };
    if (!control.matches(".typed")) {
      const numeric = control.type === "range" || typeof this.state[name] === "number";
      return this.entered(name, numeric ? Number(value) : value);
    }
    const range = this.typedRange(dataset.shows);
    const limits = { low: plain(range.low), high: plain(range.high), step: range.step };
    if (readItems(value).length !== 1) throw new Refusal("one_number", limits);
    const [number] = readList(value, { ...range, whole: range.step === 1 }, 1);
    if (range.step && snapped(number, range) !== number) throw new Refusal("between_stops", limits);
    return this.entered(dataset.shows, number);
  }

  /** A subclass may have controls that are not fields, and turn their values into changes. */
  entered(name, value) {
    return { [name]: value };
  }

  /** What the controls show, by name. */
  get shown() {
    return this.state;
  }

  typedRange(name) {
    return rangeOf(this.control(name));
  }

  warn(text, control) {
    clearTimeout(this.warning);
    this.write(".message", text);
    for (const box of this.all(".typed")) mend(box, { ariaInvalid: box === control || null });
  }

  reset() {
    this.set(readState(this.fields(), ""));
  }

  set(changes) {
    Object.assign(this.state, changes);
    this.editing = null;
    this.warn("");
    this.redraw();
    // Browsers limit how often an address may change.
    clearTimeout(this.unwritten);
    this.unwritten = setTimeout(() => this.remember(), SETTLE_MS);
    this.updateLinks();
    this.touched = true;
  }

  get view() {
    return { present: PAGE.matches(".fl-presenting") ? 1 : null };
  }

  remember() {
    clearTimeout(this.unwritten);
    this.unwritten = null;
    rememberState({ ...this.state, ...this.view }, !this.root.matches(".bare") && this.root.id);
  }

  updateLinks() {
    for (const link of this.all(".elsewhere a")) link.href = withState(link.href, this.state);
    for (const link of document.querySelectorAll(".fl-bare .language-switch")) {
      link.href = withState(link.href, { ...this.state, ...this.view });
    }
  }

  present() {
    for (const button of this.all("[aria-expanded]")) button.ariaExpanded = "false";
    this.showView(!this.view.present);
    this.remember();
  }

  reveal(button) {
    button.ariaExpanded = String(button.ariaExpanded !== "true");
    this.showView(Boolean(this.view.present));
  }

  showView(presenting) {
    PAGE.classList.toggle("fl-presenting", presenting);
    this.root.dispatchEvent(new Event("fl-view"));
    this.updateLinks();
  }

  redraw() {
    this.root.ariaBusy = "true";
    this.frame ??= requestAnimationFrame((now) => {
      this.frame = null;
      [this.elapsed, this.drawnAt] = [this.drawnAt ? now - this.drawnAt : 16, now];
      this.updateControls();
      const table = this.table(this.tableName());
      if (table && this.width) {
        this.root.ariaBusy = "false"; // unless drawing asks for another frame
        mend(this.root.dataset, { status: "ready" });
        this.announce(this.draw(table));
      }
      if (!this.frame) this.drawnAt = null;
    });
  }

  /**
   * A value on its way to a target, to be asked for once a frame. In `ms` it covers the gap that
   * is left, or `least` if that is more, so it hurries from afar and ends at a steady pace.
   */
  glide(name, target, ms, least) {
    const from = STILLNESS.matches ? target : (this.glides.get(name) ?? target);
    const stride = (Math.max(Math.abs(target - from), least) * this.elapsed) / ms;
    const value = clamp(target, from - stride, from + stride);
    this.glides.set(name, value);
    if (value !== target) this.redraw();
    return value;
  }

  /** A table, if it has arrived. It comes as a script, which also works from a disk or a sandbox. */
  table(name) {
    if (!this.tables.has(name)) {
      this.tables.set(name, null);
      const script = document.createElement("script");
      script.src = this.settings.tables[name];
      script.onerror = () => {
        this.tables.delete(name); // the next change tries again
        this.root.dataset.status = "failed";
        this.root.ariaBusy = "false";
      };
      this.root.append(script);
      this.root.dataset.status = "loading";
    }
    return this.tables.get(name);
  }

  updateControls() {
    const { shown } = this;
    for (const control of this.all("[name]")) {
      const value = String(shown[control.name]);
      if (control === this.editing || (this.dragging && value.length > LONG_LIST)) continue;
      if (control.type === "radio") mend(control, { checked: control.value === value });
      else mend(control, { value: value === "none" ? "" : value });
    }
    for (const node of this.all("[data-shows]")) {
      const step = Number(this.control(node.dataset.shows)?.step ?? 1);
      const value = shown[node.dataset.shows];
      const text = fixed(value, Math.max(decimalsOf(step), decimalsOf(value)));
      if (node !== this.editing) mend(node, { [node.type ? "value" : "textContent"]: text });
    }
    for (const node of this.all("[data-when]")) {
      const [name, values] = node.dataset.when.split("=");
      node.classList.toggle("off", !values.split(" ").includes(String(shown[name])));
    }
  }

  allow(action, allowed) {
    for (const button of this.all(`[data-action=${action}]`)) {
      mend(button, { ariaDisabled: !allowed });
    }
  }

  limit(name, { low, high, step }) {
    mend(this.control(name), { min: low, max: high, step });
  }

  /** The result of `make`, which runs again only when one of `inputs` has changed. */
  memo(name, inputs, make) {
    const last = this.memos.get(name);
    if (!last || inputs.some((input, index) => input !== last.inputs[index])) {
      this.memos.set(name, { inputs, value: make() });
    }
    return this.memos.get(name).value;
  }

  write(selector, text) {
    mend(this.all(selector)[0], { textContent: text });
  }

  /** Fill the read-outs, and return their texts. Null stands for a value that has no formula. */
  report(values) {
    const texts = {};
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === "string") texts[name] = value;
      else if (value === null) texts[name] = this.say("no_formula");
      else texts[name] = Number.isNaN(value) ? this.say("undefined") : readable(value);
      mend(this.all(`[data-readout="${name}"]`)[0].firstChild, { data: texts[name] });
    }
    return texts;
  }

  say(key, values = {}) {
    return this.settings.words[key].replace(/@\{(\w+)\}/g, (_, name) => values[name]);
  }

  announce(summary) {
    clearTimeout(this.speaking);
    if (!this.touched) return; // nobody asked to hear an explorer that only scrolled into view
    this.speaking = setTimeout(() => this.write("[role=status]", summary), SETTLE_MS);
  }

  /** Lay a slider along an axis, with any tag over its thumb. */
  alignRail(name, x) {
    const slider = this.control(name);
    const { style } = slider.parentElement;
    style.setProperty("--from", `${x(Number(slider.min))}px`);
    style.setProperty("--to", `${x(Number(slider.max))}px`);
    this.all(".rail .tag")[0]?.style.setProperty("--at", `${x(this.state[name])}px`);
  }
}
