/* global navigator, window, document */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { markup, scenario, until, viewport } from "./harness.mjs";
import { joined, placeOf, stage, writeRange } from "./range.mjs";

scenario("a player moves and kills an enemy, and their name stays text", async (rig) => {
  const tab = await joined(rig, [...writeRange(rig), "--name", markup, "--record", "replays"]);
  const { page } = tab;
  const [startX] = await placeOf(tab);
  await page.keyboard.down("KeyW");
  await until("it walks up the screen", async () => (await placeOf(tab))[0] > startX + 1);
  await page.keyboard.up("KeyW");
  await tab.shows("#weapons .held", /gun\n500 \/ ∞/);
  await tab.shows("#score", /Kills 0/);

  await page.mouse.move(viewport.width / 2, 100);
  await page.mouse.down();
  await until("the enemy dies", async () => {
    const [enemy] = await tab.labels("enemies");
    if (enemy) await page.mouse.move(...enemy.pixel);
    return (await tab.text("#score")).includes("Kills 1");
  });
  await page.mouse.up();
  await tab.shows("#weapons .held", /gun\n[1-4]?\d?\d \//);
  await page.reload();
  await tab.shows("#score", /Kills 1/);
  await until("it is gone", async () => (await tab.labels("enemies")).length === 0);
  assert.equal((await tab.labels("players"))[0].name, markup);
  assert.equal(await page.locator("img").count(), 0);

  await rig.stop();
  await page.close();
  const replay = join(
    "replays",
    readdirSync(join(rig.folder, "replays")).find((name) => name.endsWith(".replay")),
  );
  const verdict = JSON.parse(rig.run("replay", "verify", replay, "--json"));
  assert.equal(verdict.result.kills, 1);

  const watched = await rig.open(["replay", "view", replay]);
  await watched.page.selectOption("#speed", "4");
  await watched.showed("#feed", /onerror=alert\(1\)> killed dummy with gun/);
  assert.equal((await watched.labels("players"))[0].name, markup);
  assert.ok((await watched.text("#objective")).endsWith(markup));
  assert.equal(await watched.page.locator("img").count(), 0);
});

scenario("added latency shows, and so do the server's projectiles", async (rig) => {
  const tab = await joined(rig, writeRange(rig));
  const { page } = tab;
  await page.click("#options summary");
  await page.locator("#latency").fill("600");
  await until(
    "the round trip grows",
    async () => (await tab.shows("#link", /trip (\d+) ms/))[1] > 500,
  );
  await page.click("#overlays summary");
  await page.check("#server_shots");
  await tab.shows("#drawn", /^0 projectiles \(server 0\)/);
  await page.mouse.move(viewport.width / 2, 500);
  await page.mouse.down();
  await until("the prediction is ahead of the server", async () => {
    const [, predicted, server] = await tab.shows("#drawn", /^(\d+) projectiles \(server (\d+)\)/);
    return Number(server) > 0 && Number(predicted) !== Number(server);
  });
  await tab.shows("#link", /[1-9]\d* of \d+ shots confirmed/);
});

scenario("a gamepad moves with one stick and aims with the other", async (rig) => {
  // Chromium cannot be given a device, so this stands in for the browser's list of them.
  const tab = await joined(rig, writeRange(rig), () => {
    window.pad = { connected: true, axes: [0, 0, 0, 0], buttons: [] };
    navigator.getGamepads = () => [window.pad];
  });
  const hold = (state) => tab.page.evaluate((given) => Object.assign(window.pad, given), state);
  const [, , z] = await placeOf(tab);
  await hold({ axes: [-1, 0, 0, 0] });
  await until("it walks left", async () => (await placeOf(tab))[2] < z - 0.5);
  await until("the enemy dies", async () => {
    const [enemy] = await tab.labels("enemies");
    const [right, down] = enemy
      ? [enemy.pixel[0] - viewport.width / 2, enemy.pixel[1] - viewport.height / 2]
      : [1, 0];
    const size = Math.hypot(right, down);
    await hold({ axes: [0, 0, right / size, down / size], buttons: { 7: { pressed: true } } });
    return (await tab.text("#score")).includes("Kills 1");
  });
});

scenario("in the first person, the mouse turns the view", async (rig) => {
  const tab = await joined(rig, writeRange(rig));
  const { page } = tab;
  await page.keyboard.press("KeyV");
  await page.waitForSelector("#crosshair:not([hidden])");
  await page.mouse.click(500, 320);
  await until("the pointer is locked", () => page.evaluate(() => !!document.pointerLockElement));
  let x = 500;
  await until("the enemy is under the crosshair", async () => {
    const [enemy] = await tab.labels("enemies");
    x += enemy ? Math.round((enemy.pixel[0] - 500) / 2) : 100;
    await page.mouse.move(x, 320);
    await tab.settle();
    return (await page.getAttribute("#crosshair", "class")) === "enemies";
  });
});

scenario("dying with Fire held leaves the camera as it was", async (rig) => {
  const tab = await joined(rig, writeRange(rig, { match: "respawn_delay = 2" }));
  const { page } = tab;
  const enemyPixel = async () => {
    const [own, enemy] = [(await tab.labels("players"))[0], (await tab.labels("enemies"))[0]];
    return own && enemy && `${own.position} ${enemy.pixel.map(Math.round)}`;
  };
  await tab.settle();
  const before = await until("both show", enemyPixel);
  await page.mouse.move(500, 500);
  await page.mouse.down();
  await stage(tab, "die");
  let y = 500;
  await until("the player has died and come back", async () => {
    await page.mouse.move(y, (y = Math.max(y - 25, 1)));
    await page.mouse.move(500, 600);
    await page.mouse.move(y, y);
    return (await tab.text("#score")).includes("Respawns 11");
  });
  await page.mouse.up();
  await until("the view is the same", async () => (await enemyPixel()) === before);
});

scenario("the goal's marker is never off the screen or under a panel", async (rig) => {
  const rules = `on("level", function() objective("far"):lead("go", vec(-60, 0, 0)) end)`;
  const tab = await joined(rig, writeRange(rig, { rules, pack: `objective.far.text = "Go"` }));
  const { page } = tab;
  await tab.shows(".marker.goal", /go \d\d m/);
  const placeOfMarker = () =>
    page.evaluate(() => {
      const box = document.querySelector(".marker.goal").getBoundingClientRect();
      const covers = (panel) => {
        const { left, right, top, bottom } = panel.getBoundingClientRect();
        return box.left < right && box.right > left && box.top < bottom && box.bottom > top;
      };
      const inside =
        box.left >= 0 &&
        box.top >= 0 &&
        box.right <= window.innerWidth &&
        box.bottom <= window.innerHeight;
      const clear =
        inside && box.width > 0 && ![...document.querySelectorAll(".panel")].some(covers);
      return { clear, side: `${box.x < 400} ${box.y < 300}` };
    });
  await page.keyboard.down("KeyZ");
  const sides = new Set();
  await until("it has gone round the screen", async () => {
    const { clear, side } = await placeOfMarker();
    assert.ok(clear);
    return sides.add(side).size === 4;
  });
  await page.keyboard.up("KeyZ");

  await page.keyboard.press("KeyV");
  await page.waitForSelector("#crosshair:not([hidden])");
  // The choice of view reaches the program with a later frame's request.
  await tab.settle();
  await page.reload();
  await page.waitForSelector("#crosshair:not([hidden])");
  await tab.settle();
  // A new page looks along +X, and so straight away from the goal.
  assert.ok((await placeOfMarker()).clear);
  await tab.shows(".marker.goal", /^➤go \d\d m/);
});

scenario("a dropped weapon gives way to the next, and can be taken again", async (rig) => {
  const tab = await joined(rig, writeRange(rig));
  await tab.page.keyboard.press("Digit2");
  await tab.shows("#weapons .held", /pistol/);
  await tab.page.keyboard.press("KeyG");
  await tab.shows("#weapons", /^\[1\] gun\n500 \/ ∞$/);
  await tab.shows("#weapons .held", /gun/);
  await tab.shows("#prompt", /^Press \[E\] to take the pistol/);
  await tab.page.keyboard.press("KeyE");
  await tab.shows("#weapons", /gun.*pistol/s);
});
