// What the driver calls. The work is in src/.
import init, { Shown, addSceneFile, listTests, runTest, useScenes } from "./app.js";

// No case draws this colour, so a hole in a picture shows.
document.body.style.background = "#f0f";
document.body.style.margin = "0";
await init();

const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {string} url */
async function load(url) {
  const response = await fetch(url);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string[]} names The files that the scenes use, which are served under their numbers. */
async function loadScenes(names) {
  await Promise.all(names.map(async (name, index) => addSceneFile(name, await load(`scenes/${index}`))));
  useScenes(await load("scenes/scenes.json"));
}

/** @type {Shown[]} */
const shown = [];
const sheet = document.createElement("div");
sheet.style.position = "fixed";

/**
 * Replaces the sheet with these drawings, each on a device of its own.
 * @param {{ name: string, x: number, y: number, width: number, height: number }[]} tiles
 */
async function drawSheet(tiles) {
  for (const earlier of shown.splice(0)) earlier.free();
  sheet.replaceChildren();
  sheet.style.left = sheet.style.top = "0";
  document.body.append(sheet);
  const outcomes = [];
  for (const { name, x, y, width, height } of tiles) {
    const host = sheet.appendChild(document.createElement("div"));
    const [left, top, wide, high] = [x, y, width, height].map((length) => `${length}px`);
    Object.assign(host.style, { position: "absolute", left, top, width: wide, height: high });
    try {
      const drawing = new Shown(name, host);
      drawing.draw();
      shown.push(drawing);
      outcomes.push({ digest: drawing.digest(), problems: problems.splice(0) });
    } catch (error) {
      // A panic has left its message among the problems.
      outcomes.push({ problems: [...problems.splice(0), String(error)] });
    }
  }
  return outcomes;
}

/**
 * Brings a point of the sheet to the window's corner, and waits until that is painted.
 * @param {number} x
 * @param {number} y
 */
async function showSheetAt(x, y) {
  Object.assign(sheet.style, { left: `${-x}px`, top: `${-y}px` });
  await nextFrame();
  await nextFrame();
  return problems.splice(0);
}

/**
 * The milliseconds of each of `count` frames of the sheet, painting included.
 * @param {number} count
 */
async function timeSheet(count) {
  const times = [];
  await nextFrame();
  while (times.length < count) {
    const start = performance.now();
    for (const drawing of shown) drawing.draw();
    await nextFrame();
    times.push(performance.now() - start);
  }
  return times;
}

// A page test and the driver take turns: each request ends one call from the driver, and its reply
// starts the next.

/** @type {(turn: { request: string } | { problems: string[] }) => void} */
let toDriver = () => {};
/** @type {(reply: string) => void} */
let toTest = () => {};

/** @param {unknown} [error] */
async function finish(error) {
  if (error) problems.push(String(error));
  // Violations of the policy are reported in a later task.
  await nextFrame();
  toDriver({ problems });
}

/** @param {string} request */
function ask(request) {
  toDriver({ request });
  return new Promise((resolve) => (toTest = resolve));
}

/**
 * @param {string} name
 * @param {string} browser
 */
function startTest(name, browser) {
  // A panic is a trap, after which the test's promise never settles.
  addEventListener("error", () => finish());
  addEventListener("unhandledrejection", () => finish());
  return new Promise((resolve) => {
    toDriver = resolve;
    runTest(name, browser, ask).then(finish, finish);
  });
}

/** @param {string} reply */
function resumeTest(reply) {
  return new Promise((resolve) => {
    toDriver = resolve;
    toTest(reply);
  });
}

Object.assign(window, { drawSheet, listTests, loadScenes, resumeTest, showSheetAt, startTest, timeSheet });
