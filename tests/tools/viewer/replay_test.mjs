import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { URL } from "node:url";

import { scenario, until } from "./harness.mjs";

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
  assert.equal(await page.locator("#marks .kill, #marks .loss").count(), events.length);
  // Marks of nearby ticks overlap, and the last is on top.
  const mark = page.locator("#marks button").last();
  const [, marked] = (await mark.getAttribute("title")).match(/tick (\d+)$/);
  await mark.click();
  await tab.shows("#tick", new RegExp(`^${marked}$`));
  await checkAgainstDump(rig, tab, Number(marked));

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
