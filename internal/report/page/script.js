// The page is whole without this script. It hides what the reader has not picked, and reads values off the figures.
"use strict";

const form = document.querySelector(".pickers");
const boxes = [...form.querySelectorAll("[name=learner]")];
const menus = [...form.querySelectorAll("select")];
const PARTS = "main :is([data-learner], [data-adversary], [data-rules], [data-measure])";

// For each picker that narrows the page, the set of its choices that are picked.
let picks = {};

function readPicks() {
  picks = {};
  if (boxes.some((box) => !box.checked)) {
    picks.learner = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
  }
  for (const menu of menus.filter((menu) => menu.value)) {
    picks[menu.name] = new Set([menu.value]);
  }
}

function isPicked(part) {
  return Object.entries(picks).every(
    ([picker, picked]) => part.dataset[picker]?.split(" ").some((choice) => picked.has(choice)) ?? true,
  );
}

// A negative series belongs to no one player.
function isSeriesPicked(figure, series) {
  return series < 0 || (picks[figure.dataset.picker]?.has(String(series)) ?? true);
}

function applyPicks() {
  readPicks();
  const narrowed = Object.keys(picks).length > 0;
  for (const part of document.querySelectorAll(PARTS)) {
    part.classList.toggle("unpicked", !isPicked(part));
  }
  for (const group of document.querySelectorAll("figure [data-series]")) {
    group.classList.toggle("unpicked", !isSeriesPicked(group.closest("figure"), Number(group.dataset.series)));
  }
  for (const section of document.querySelectorAll("main section")) {
    const parts = [...section.querySelectorAll(PARTS)];
    section.classList.toggle("emptied", parts.length > 0 && parts.every((part) => part.closest(".unpicked")));
  }
  // A claim's worst pairing may be hidden now, so show its others.
  if (picks.adversary || picks.rules) {
    document.querySelectorAll("article details:has(table)").forEach((details) => (details.open = true));
  }
  describePicks(narrowed);
}

// Says what is hidden, on the screen and on paper.
function describePicks(narrowed) {
  const learners = picks.learner ? `${picks.learner.size} of ${boxes.length}` : "all";
  form.elements.learners.value = learners;
  form.elements.everything.hidden = !narrowed;
  const names = menus.filter((menu) => menu.value).map((menu) => menu.selectedOptions[0].text);
  const status = form.querySelector(".picked");
  status.hidden = !narrowed;
  status.textContent = `Below are only: ${[`${learners} learners`, ...names].join("; ")}. ` +
    "Ranks, shading and axes are still those of the whole tournament.";
}

function pickLearners(checked) {
  boxes.forEach((box) => (box.checked = checked));
  applyPicks();
}

function showEverything() {
  menus.forEach((menu) => (menu.value = ""));
  pickLearners(true);
}

// A link may lead to a row that is folded away, or not picked.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.closest(".unpicked")) {
    showEverything();
  }
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

// Shows the values of a figure's lines at the point nearest to the pointer, or at one chosen with the arrow keys.
function makeReadable(figure) {
  const svg = figure.querySelector("svg");
  const readout = Object.assign(document.createElement("div"), { className: "readout", role: "status", hidden: true });
  const ring = document.createElementNS(svg.namespaceURI, "circle");
  ring.setAttribute("stroke", "currentColor");
  svg.append(ring);
  figure.append(readout);
  let all, current;

  function points() {
    all ??= JSON.parse(figure.querySelector("script").text).flatMap((line) =>
      line.points.map(([x, y, place, value]) => ({ x, y, place, value, line })),
    );
    return all.filter((point) => isSeriesPicked(figure, point.line.series));
  }

  function show(chosen) {
    current = chosen;
    readout.hidden = !chosen;
    ring.setAttribute("r", chosen ? 4.5 : 0);
    if (!chosen) {
      return;
    }
    ring.setAttribute("cx", chosen.x);
    ring.setAttribute("cy", chosen.y);
    const span = (textContent, className) => Object.assign(document.createElement("span"), { textContent, className });
    readout.replaceChildren(span(chosen.place, ""));
    for (const point of points().filter((point) => point.place === chosen.place).sort((a, b) => a.y - b.y)) {
      const emphasis = point === chosen ? "nearest" : "";
      readout.append(span(point.line.name, emphasis), span(point.value, `n ${emphasis}`));
    }
  }

  function follow(event) {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distance = (point) => Math.hypot(point.x - pointer.x, point.y - pointer.y);
    show(points().sort((a, b) => distance(a) - distance(b))[0]);
  }

  function step(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const shown = points();
    if (move && shown.length > 0) {
      event.preventDefault();
      show(shown.at((shown.indexOf(current) + move) % shown.length));
    }
  }

  svg.tabIndex = 0;
  svg.role = "img";
  svg.ariaLabel = `${figure.querySelector("figcaption b").textContent} The arrow keys read its values.`;
  svg.addEventListener("pointermove", follow);
  svg.addEventListener("click", follow);
  svg.addEventListener("keydown", step);
  svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show());
  svg.addEventListener("blur", () => show());
}

form.hidden = false;
form.addEventListener("change", applyPicks);
form.elements.all.addEventListener("click", () => pickLearners(true));
form.elements.none.addEventListener("click", () => pickLearners(false));
form.elements.everything.addEventListener("click", showEverything);
document.addEventListener("click", (event) => {
  const list = form.querySelector("details");
  list.open &&= list.contains(event.target);
  const link = event.target.closest("a[href^='#']");
  if (link) {
    reveal(link.hash);
  }
});
// A browser restores the pickers' state when the reader comes back.
addEventListener("pageshow", applyPicks);
addEventListener("hashchange", () => reveal(location.hash));
document.querySelectorAll("figure").forEach(makeReadable);
reveal(location.hash);
