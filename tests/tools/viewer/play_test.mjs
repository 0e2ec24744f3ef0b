/* global navigator, window, document */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { markup, scenario, until, viewport } from "./harness.mjs";

/** A floor on which nothing can hurt the player, with one enemy that stands still. */
function writeRange(rig) {
  rig.write("range/floor.obj", "v -200 0 -30\nv -200 0 30\nv 200 0 30\nv 200 0 -30\nf 1 2 3 4\n");
  rig.write(
    "range/floor.markers.toml",
    `marker = [
    { kind = "player_spawn", position = [0, 0, 0] },
    { kind = "enemy", definition = "dummy", position = [4, 0, 6] },
  ]`,
  );
  rig.write(
    "range/pack.toml",
    `
    match = { level = "floor", player = "hero" }
    level.floor.file = "floor.obj"
    agent.hero = { weapons = ["gun"], body.speed = 1, senses.sight_range = 0 }
    agent.dummy = { health.points = 30, capabilities = [], body.radius = 0.6, body.height = 2 }
    weapon.gun = { projectile = "slug", magazine = 500, interval = 0.1 }
    projectile.slug = { speed = 20, life = 3 }
    objective.stay.text = "[jUmP] or [Jump], not [Leap] ${markup}"
    script.begin = { level = "floor", actions = [{ objective = "stay" }] }
  `,
  );
  return ["play", "--pack", "range", "--teammates", "0"];
}

const placeOf = async (tab) =>
  (await until("the player shows", async () => (await tab.labels("players"))[0])).position;

async function joined(rig, args, prepare) {
  const tab = await rig.open(args, prepare);
  await tab.shows("#health", /^100 \/ 100$/);
  return tab;
}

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
  await until("it is gone", async () => (await tab.labels("enemies")).length === 0);
  assert.equal((await tab.labels("players"))[0].name, markup);
  assert.equal(await page.locator("img").count(), 0);

  await rig.stop();
  await tab.shows("#error", /The program has stopped/);
  await page.close();
  const replay = join(
    "replays",
    readdirSync(join(rig.folder, "replays")).find((name) => name.endsWith(".replay")),
  );
  const verdict = JSON.parse(rig.run("replay", "verify", replay, "--json"));
  assert.equal(verdict.result.kills, 1);

  const watched = await rig.open(["replay", "view", replay]);
  await watched.page.selectOption("#speed", "4");
  await watched.shows("#feed", /onerror=alert\(1\)> killed dummy/);
  assert.equal((await watched.labels("players"))[0].name, markup);
  assert.ok((await watched.text("#objective")).endsWith(markup));
  assert.equal(await watched.page.locator("img").count(), 0);
});

scenario(
  "a new binding replaces the old, shows in texts, and outlasts the program",
  async (rig) => {
    const play = writeRange(rig);
    const tab = await joined(rig, play);
    const { page } = tab;
    await tab.shows("#objective", /^\[Space\] or \[Space\], not \[Leap\]/);
    await page.click("#options summary");
    for (const [action, key] of [
      ["jump", "KeyE"],
      ["forward", "KeyI"],
    ]) {
      await page.click(`#key-${action}`);
      await page.keyboard.press(key);
    }
    await page.check("#invert_look");
    await tab.shows("#objective", /^\[E\] or \[E\], not/);
    assert.equal(await tab.text("#key-use"), "unbound");

    // Had the old key still worked, the player would have gone up the screen as well as right.
    const [x, , z] = await placeOf(tab);
    await page.keyboard.down("KeyW");
    await page.keyboard.down("KeyD");
    await until("it walks right", async () => (await placeOf(tab))[2] > z + 1);
    await page.keyboard.up("KeyD");
    assert.ok(Math.abs((await placeOf(tab))[0] - x) < 0.1);
    await page.keyboard.down("KeyI");
    await until("the new key walks", async () => (await placeOf(tab))[0] > x + 0.5);

    await rig.stop();
    await page.close();
    const again = await joined(rig, play);
    await again.shows("#objective", /^\[E\] or/);
    assert.ok(await again.page.isChecked("#invert_look"));
  },
);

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

scenario("a spectator watches another server, and is told when it refuses", async (rig) => {
  const listening = await rig.start(
    "serve",
    "--port",
    "0",
    "--http-port",
    "0",
    "--bots",
    "4",
    "--password",
    "open",
  );
  const connect = ["play", "--connect", listening.match(/udp=(\S+)/)[1], "--spectate"];
  const refused = await rig.open(connect);
  await refused.shows("#status", /password/);
  await refused.page.close();

  const tab = await rig.open([...connect, "--password", "open"]);
  await tab.shows("#title", /^Watching/);
  await tab.shows("#feed", /ranger \d killed/);
  assert.ok(await tab.page.isHidden("#hud"));
  await tab.shows("#narration", /Control here/);
});
