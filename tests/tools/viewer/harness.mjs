/* global window, document */
// Runs the program named by $SORTIE, and opens its page in Chromium. Tests wait for what the page
// shows and never for a length of time, so a slow machine only slows them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { env } from "node:process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const patienceMs = 120_000;
export const viewport = { width: 1000, height: 640 };
export const markup = "<img src=x onerror=alert(1)>";

/** Gives the first truthy result of `read`. */
export async function until(what, read) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(30)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`still not so: ${what}`);
}

/** Runs in each page before its own script. */
function instrument() {
  // Drawing in software is costly, so there are few frames, and no pixels until a test looks.
  const gl = window.WebGL2RenderingContext.prototype;
  for (const name of [
    "drawArrays",
    "drawElements",
    "drawArraysInstanced",
    "drawElementsInstanced",
  ]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (window.paints) draw.apply(this, args);
    };
  }
  const request = window.requestAnimationFrame;
  window.seen = {};
  window.requestAnimationFrame = (draw) => {
    // Each frame asks for the next once it is drawn.
    for (const id of ["banner", "notices", "feed", "lines", "markers"])
      (window.seen[`#${id}`] ??= new Set()).add(document.getElementById(id)?.textContent);
    window.setTimeout(() => request(draw), 30);
  };
}

let browser;
after(() => browser?.close());

async function newPage() {
  const executablePath =
    env.CHROMIUM ??
    env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM");
  browser ??= await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const page = await browser.newPage({ viewport, deviceScaleFactor: 0.25 });
  await page.addInitScript(instrument);
  page.setDefaultTimeout(patienceMs);
  return page;
}

class Tab {
  replies = 0;

  constructor(page) {
    this.page = page;
  }

  /** Of a field, it is the value. */
  text(selector) {
    return this.page
      .locator(selector)
      .evaluate((found) => (found.tagName === "INPUT" ? found.value : found.textContent.trim()));
  }

  /** Without Playwright's wait for the element to stand still, which takes several frames. */
  async click(selector) {
    const target = this.page.locator(selector);
    await target.waitFor();
    await target.click({ force: true });
  }

  /** Waits for the text to match, and gives the match. */
  async shows(selector, pattern) {
    let text;
    const matches = async () => (text = await this.text(selector)).match(pattern);
    return until(`${selector} matches ${pattern}`, matches).catch((error) => {
      throw new Error(`${error.message}; it is '${text}'`);
    });
  }

  /** For what passes by itself: waits until any frame so far has had a match. */
  async showed(selector, pattern) {
    let texts;
    const read = () => this.page.evaluate((key) => [...(window.seen[key] ?? [])], selector);
    const matches = async () => (texts = await read()).some((text) => pattern.test(text));
    await until(`${selector} has matched ${pattern}`, matches).catch((error) => {
      throw new Error(`${error.message}; it has been '${texts.slice(-10).join("', '")}'`);
    });
  }

  /** Those that can be seen: the name, the place in the world, and the pixel under the label. */
  labels(team) {
    return this.page.locator(`.label.${team}`).evaluateAll((labels) =>
      labels.map((label) => {
        const { x, width, bottom } = label.getBoundingClientRect();
        return {
          name: label.querySelector(".name").textContent,
          position: label.dataset.position.split(" ").map(Number),
          pixel: [x + width / 2, bottom + 10],
        };
      }),
    );
  }

  /** Waits until all input so far has been drawn. */
  async settle() {
    const enough = this.replies + 3;
    await until("more frames are drawn", () => this.replies >= enough);
  }

  /** Of the middle, where no panel is. */
  async picture() {
    await this.page.evaluate(() => (window.paints = true));
    await this.settle();
    const clip = { x: 290, y: 130, width: 380, height: 380 };
    return this.page.screenshot({ clip, caret: "initial" });
  }
}

class Rig {
  folder = mkdtempSync(join(tmpdir(), "sortie-viewer-"));
  options = {
    cwd: this.folder,
    env: { ...env, XDG_CONFIG_HOME: this.folder, SORTIE_CACHE_DIR: this.folder },
  };
  children = [];
  faults = [];
  pages = [];

  run(...args) {
    return execFileSync(env.SORTIE, args, {
      ...this.options,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Gives the first line that it prints. */
  async start(...args) {
    const child = spawn(env.SORTIE, args, {
      ...this.options,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    this.children.push({ child, exited });
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
    assert.equal(typeof line, "string", `sortie ${args.join(" ")} ended`);
    return line;
  }

  /** Interrupts the newest program, which must then end well. */
  async stop() {
    const { child, exited } = this.children.pop();
    child.kill("SIGINT");
    assert.deepEqual(await exited, [0, null]);
  }

  /** Starts a program that serves the page, and gives its address. */
  async serve(...args) {
    return (await this.start(...args)).match(/^open (http:\/\/127\.0\.0\.1:\d+\/)$/)[1];
  }

  async open(args, prepare) {
    return this.visit(await this.serve(...args, "--http-port", "0"), prepare);
  }

  async visit(url, prepare) {
    const page = await newPage();
    this.pages.push(page);
    const tab = new Tab(page);
    page.on("websocket", (socket) => socket.on("framereceived", () => (tab.replies += 1)));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      if (![url, `${url}main.js`, `${url}style.css`].includes(request.url().split("#")[0]))
        this.faults.push(`it asked for ${request.url()}`);
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return tab;
  }
}

/** A test with a folder, programs and pages of its own. */
export function scenario(name, body) {
  test(name, async () => {
    const rig = new Rig();
    try {
      await body(rig);
      assert.deepEqual(rig.faults, []);
    } finally {
      for (const page of rig.pages) await page.close();
      for (const { child } of rig.children) child.kill("SIGKILL");
      await Promise.all(rig.children.map(({ exited }) => exited));
      rmSync(rig.folder, { recursive: true });
    }
  });
}
