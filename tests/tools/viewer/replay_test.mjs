import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { URL } from "node:url";

import { scenario, until } from "./harness.mjs";
import { writeRange } from "./range.mjs";

const record = (rig) => rig.run("sim", "--ticks", "2400", "--record", "m.replay");

async function seek(tab, tick) {
  await tab.page.locator("#scrub").fill(`${tick}`);
  await tab.shows("#tick", new RegExp(`^${tick}$`));
}

/** Each enemy on the page stands where the replay's own dump of that tick has one. */
async function checkAgainstDump(rig, tab, tick) {
  const { tables } = JSON.parse(
    rig.run("replay", "dump", "m.replay", "--tick", `${tick}`, "--json"),
  );
  const shown = [...(await tab.labels("enemies")), ...(await tab.labels("players"))];
  assert.ok(shown.length >= 2);
  for (const { name, position } of shown) {
    const away = ({ position: { x, y, z } }) =>
      Math.hypot(x - position[0], y - position[1], z - position[2]);
    assert.ok(
      tables.bodies.some((body) => away(body) < 0.02),
      `${name} is at ${position}`,
    );
  }
}

scenario("a replay plays, pauses, steps and scrubs to the right tick", async (rig) => {
  record(rig);
  const tab = await rig.open(["replay", "view", "m.replay"]);
  const { page } = tab;
  await until("it plays", async () => Number(await tab.text("#tick")) > 10);
  await page.click("#pause");
  await tab.shows("#pause", /Play/);

  const bar = await page.locator("#scrub").boundingBox();
  await page.mouse.click(bar.x + bar.width * 0.8, bar.y + bar.height / 2);
  await tab.settle();
  const tick = Number(await tab.text("#tick"));
  assert.ok(Math.abs(tick - 0.8 * 2400) < 40, `it is at ${tick}`);
  assert.equal(await page.inputValue("#scrub"), `${tick}`);
  await checkAgainstDump(rig, tab, tick);

  await seek(tab, 500);
  await page.click("#step");
  await tab.shows("#tick", /^501$/);
  await page.keyboard.press("Comma");
  await tab.shows("#tick", /^500$/);
  await checkAgainstDump(rig, tab, 500);

  await page.waitForSelector('#marks[aria-busy="false"]');
  const { events } = JSON.parse(
    rig.run("replay", "events", "m.replay", "--kind", "deaths", "--json"),
  );
  const counts = await page
    .locator("#marks .kill")
    .evaluateAll((marks) => marks.map((mark) => Number(mark.dataset.count)));
  const kills = events.filter(({ victim }) => victim.team !== "players");
  assert.equal(
    counts.reduce((sum, count) => sum + count),
    kills.length,
  );
  const boxes = await page
    .locator("#marks button")
    .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(!boxes.some((a) => boxes.some((b) => overlap(a, b))), "no mark hides another");
  const mark = page.locator("#marks .kill").last();
  const [, marked] = (await mark.getAttribute("title")).match(/tick (\d+)/);
  await mark.click();
  await tab.shows("#tick", new RegExp(`^${marked}$`));
  await tab.shows("#feed", /killed/);

  await seek(tab, 0);
  await page.selectOption("#speed", "16");
  await page.keyboard.press("Space");
  await tab.shows("#tick", /^2400$/);
  await tab.shows("#pause", /Play/);
  assert.equal(await tab.text("#error"), "");
});

scenario("a click gives an enemy's reasons, and each overlay draws", async (rig) => {
  record(rig);
  const tab = await rig.open(["replay", "view", "m.replay"]);
  const { page } = tab;
  await tab.shows("#tick", /\d/);
  await seek(tab, 300);
  const clear = ({ pixel: [x, y] }) => x > 300 && x < 680 && y > 40 && y < 540;
  const enemy = await until("an enemy is in view", async () =>
    (await tab.labels("enemies")).find(clear),
  );
  await page.mouse.click(...enemy.pixel);
  await tab.shows("#inspector h2", new RegExp(`^${enemy.name}, `));
  await tab.shows("#inspector", /Running branch/);
  const [, entity] = await tab.shows("#inspector details li:first-child", /entity: (\d+)/);
  const why = JSON.parse(
    rig.run("replay", "explain", "m.replay", "--tick", "300", "--entity", entity, "--json"),
  );
  const told = await tab.text("#inspector");
  assert.ok(why.branch.length > 0);
  for (const { node, name, at } of why.branch) assert.ok(told.includes(`${node} ${name} (${at})`));
  assert.match(told, /health\.points: \d/);

  const offCentre = async () => {
    const found = (await tab.labels("enemies")).find(
      ({ position }) => `${position}` === `${enemy.position}`,
    );
    return found ? Math.abs(found.pixel[0] - 500) : Infinity;
  };
  await page.getByText("Follow", { exact: true }).click();
  await until("it is followed", async () => (await offCentre()) < 3);
  await page.keyboard.down("KeyD");
  await until("the camera flies off", async () => (await offCentre()) > 20);
  await page.keyboard.up("KeyD");

  // Formations and fires come and go, so each overlay has several moments to show itself in.
  await page.getByText("Close", { exact: true }).click();
  await page.click("#overlays summary");
  await page.keyboard.press("KeyV");
  const unseen = new Set(["navmesh", "paths", "sight", "meters", "tickets", "formations", "fire"]);
  for (let tick = 600; tick <= 2400 && unseen.size > 0; tick += 150) {
    await seek(tab, tick);
    const plain = await tab.picture();
    assert.ok(plain.equals(await tab.picture()), "a paused frame is still");
    for (const overlay of unseen) {
      await page.check(`#${overlay}`);
      if (!plain.equals(await tab.picture())) unseen.delete(overlay);
      await page.uncheck(`#${overlay}`);
    }
  }
  assert.deepEqual([...unseen], []);
});

/** Opens a replay that this build cannot simulate. `m.replay` must have a dump of `tick`. */
async function checkViewTrack(rig, file, tick) {
  const tab = await rig.open(["replay", "view", file]);
  await tab.shows("#note", /view track: it was played under rules version/);
  await until("it plays", async () => Number(await tab.text("#tick")) > 10);
  await seek(tab, tick);
  await checkAgainstDump(rig, tab, tick);
  await seek(tab, 300);
  await tab.page.click("#step");
  await tab.shows("#tick", /^303$/);
  await tab.page.click("#pause");
  await tab.shows("#drawn", /^[1-9]\d* projectiles/);
  await tab.shows("#feed", /killed/);
  assert.equal(await tab.text("#error"), "");
}

scenario("a replay of release 1 plays from its view track", async (rig) => {
  const golden = new URL("../../golden/rules-1-inputs.replay", import.meta.url);
  copyFileSync(golden, join(rig.folder, "m.replay"));
  await checkViewTrack(rig, "m.replay", 1200);
});

scenario("so does one of other rules whose pack cannot be read", async (rig) => {
  record(rig);
  execFileSync(env.OTHER_RULES, ["m.replay", "old.replay"], rig.options);
  await checkViewTrack(rig, "old.replay", 1500);
});

/**
 * At tick 31 the dummy begins a tell, at 120 it downs the only player, who bleeds out at 480 and is
 * back at 540. At 700 the match moves to a level that lies far from the first.
 */
function recordFall(rig) {
  const rules = `
    on("tick", function()
      local player, dummy = players()[1], find("dummy")[1]
      if match.tick == 119 then player.agent:hurt(1000, dummy) end
      if match.tick == 699 then next_level("far") end
    end)`;
  writeRange(rig, {
    rules,
    match: "respawn_delay = 1",
    hero: "health.bleed_out = 6",
    dummy: `abilities = ["glare"], senses.hunts = true`,
    pack: `level.far.file = "far.obj"
      ability.glare = { tell = 20, range = 100, cooldown = 100 }`,
  });
  rig.write("range/far.obj", "v 480 0 480\nv 480 0 520\nv 520 0 520\nv 520 0 480\nf 1 2 3 4\n");
  rig.write(
    "range/far.markers.toml",
    `marker = [{ kind = "player_spawn", position = [500, 0, 500] }]`,
  );
  rig.run("sim", "--pack", "range", "--bots", "1", "--ticks", "1500", "--record", "m.replay");
}

async function watchFall(rig) {
  const tab = await rig.open(["replay", "view", "m.replay"]);
  await tab.page.waitForSelector('#marks[aria-busy="false"]');
  return tab;
}

/** Waits until a player's label is in the middle of the screen. */
const centred = (tab) =>
  until("the player is in view", async () =>
    (await tab.labels("players")).some(({ pixel: [x] }) => Math.abs(x - 500) < 150),
  );

scenario("a death's mark names it, and leads to the blow and its dealer", async (rig) => {
  recordFall(rig);
  const tab = await watchFall(rig);
  const { page } = tab;
  assert.equal(await page.getAttribute("#marks .down", "title"), "dummy downed Bot 1, tick 120");
  assert.equal(
    await page.getAttribute("#marks .loss", "title"),
    "Bot 1 bled out, downed by dummy, tick 480",
  );
  await tab.click("#marks .loss");
  await tab.shows("#tick", /^480$/);
  await tab.shows("#feed", /dummy downed Bot 1Bot 1 bled out, downed by dummy$/);
  await tab.shows("#team", /Bot 1dead, 1 s/);

  const place = await page.locator("#moment").boundingBox();
  await tab.click("#moment .blow");
  await tab.shows("#tick", /^119$/);
  await tab.shows("#inspector h2", /^dummy, /);
  await tab.shows("#feed", /^$/);
  assert.deepEqual(await page.locator("#moment").boundingBox(), place, "the feed moves no button");
  await page.keyboard.press("BracketRight");
  await tab.shows("#feed", /^dummy downed Bot 1$/);

  // Stepping back keeps the feed and the tell, and a held key goes on stepping.
  await page.fill("#tick", "200");
  await page.keyboard.press("Enter");
  await tab.shows("#clock", /^0:03$/);
  for (let repeat = 0; repeat < 5; repeat += 1) await page.keyboard.down("Comma");
  await page.keyboard.up("Comma");
  await tab.shows("#tick", /^195$/);
  assert.equal(await tab.text("#feed"), "dummy downed Bot 1");
  await seek(tab, 101);
  await page.keyboard.press("Comma");
  await tab.shows("#tick", /^100$/);
  assert.match(await tab.text("#labels"), /glare!/);

  await until("the address has the place", () => page.url().includes("#tick=100&entity="));
  await page.reload();
  await tab.shows("#inspector h2", /^dummy, /);
  await tab.shows("#tick", /^100$/);
  assert.equal(await tab.text("#pause"), "Play");
});

scenario(
  "the camera finds the fight when paused, after a death and in a new level",
  async (rig) => {
    recordFall(rig);
    const tab = await watchFall(rig);
    const { page } = tab;
    await seek(tab, 50);
    await centred(tab);
    await page.keyboard.down("KeyD");
    await until("it is out of view", async () => (await tab.labels("players")).length === 0);
    await page.keyboard.up("KeyD");
    await tab.settle();
    await page.keyboard.press("KeyV");
    await centred(tab);

    await page.mouse.click(...(await tab.labels("players"))[0].pixel);
    await tab.click("#inspector button:text('Follow')");
    await seek(tab, 699);
    await centred(tab);
    for (const [key, x] of [
      ["Period", 500],
      ["Comma", 0],
    ]) {
      for (let step = 0; step < 3; step += 1) {
        await page.keyboard.press(key);
        await tab.settle();
      }
      await centred(tab);
      assert.ok(Math.abs((await tab.labels("players"))[0].position[0] - x) < 20);
    }
  },
);

scenario("damage is marked, stops the replay and can be skipped", async (rig) => {
  recordFall(rig);
  const file = join(rig.folder, "m.replay");
  const bytes = readFileSync(file);
  // After the identifier, each chunk is a head of 24 bytes, its body, and a digest of 32.
  const bodies = [];
  for (let at = 12; at < bytes.length; at += 24 + bytes.readUInt32LE(at) + 32)
    bodies.push({ at: at + 24, tick: Number(bytes.readBigInt64LE(at + 8)) });
  bytes[bodies.find(({ tick }) => tick === 180).at] ^= 1;
  bytes[bodies.at(-1).at] ^= 1;
  writeFileSync(file, bytes);

  const tab = await watchFall(rig);
  const { page } = tab;
  await tab.shows("#note", /Its end is damaged/);
  assert.match(await page.getAttribute("#marks .damage", "title"), /damaged here, tick 121/);
  assert.equal(await page.locator("#marks .loss").count(), 1);
  await seek(tab, 110);
  await tab.click("#pause");
  await tab.shows("#banner", /Tick \d+ cannot be shown.*fails its checksum/s);
  await tab.shows("#pause", /Play/);
  assert.equal(await page.getAttribute("body", "class"), "stale");
  const [, next] = await tab.shows("#offer", /Skip to tick (\d+)/);
  await tab.click("#offer");
  await tab.shows("#tick", new RegExp(`^${next}$`));
  await centred(tab);
  assert.ok(await page.isHidden("#banner"));
});
