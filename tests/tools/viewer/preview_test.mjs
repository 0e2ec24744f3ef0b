import assert from "node:assert/strict";

import { scenario, until } from "./harness.mjs";

/** One firing, whose shots outlast any test at a crawl. */
const ring = (count, rest = "") => `
  [wave.circle]
  level = true
  shapes = [{ shape = "ring", count = ${count}, radius = 2 }]
  [projectile]
  mote = { speed = 0.5, life = 30 }
  fleck = { speed = 0.6, life = 30 }
  [pattern.mine]
  rest = 60
  steps = [{ wave = "circle", projectile = "mote" }${rest}]
`;

async function preview(rig, pattern) {
  rig.run("pack", "new", "game");
  rig.write("game/mine.toml", pattern);
  return rig.open(["preview", "mine", "--pack", "game"]);
}

scenario("an edited pattern changes, and a broken one leaves the last running", async (rig) => {
  const tab = await preview(rig, ring(12));
  await tab.shows("#title", /^pattern\.mine$/);
  await tab.shows("#drawn", /^12 projectiles/);
  rig.write("game/mine.toml", ring(31));
  await tab.shows("#drawn", /^31 projectiles/);

  rig.write("game/mine.toml", ring(-1));
  await tab.shows("#error", /mine\.toml:4.*count/);
  await tab.page.click("#restart");
  await tab.settle();
  const tick = await tab.text("#tick");
  await until("it still runs", async () => (await tab.text("#tick")) !== tick);
  await tab.shows("#drawn", /^31 projectiles/);
  assert.match(await tab.text("#error"), /last good version/);

  rig.write("game/mine.toml", ring(7));
  await tab.shows("#drawn", /^7 projectiles/);
  await tab.shows("#error", /^$/);
});

scenario("20,000 projectiles are one draw call for each type", async (rig) => {
  const tab = await preview(rig, ring(1));
  const [, callsForOne] = await tab.shows("#drawn", /^1 projectiles · (\d+) draw calls/);
  const more = (projectile) => `, { wave = "circle", projectile = "${projectile}" }`;
  rig.write("game/mine.toml", ring(4000, more("mote").repeat(2) + more("fleck").repeat(2)));
  const [, calls] = await tab.shows("#drawn", /^20000 projectiles · (\d+) draw calls/);
  assert.equal(Number(calls), Number(callsForOne) + 1);
});

scenario("an enemy goes after a target that keys and clicks move", async (rig) => {
  const tab = await rig.open(["preview", "brawler"]);
  const { page } = tab;
  const at = async (team) =>
    (await until(`${team} show`, async () => (await tab.labels(team))[0])).position;
  await page.click("#pause");
  await page.mouse.click(350, 220);
  await until("the target is put there", async () => (await at("players"))[2] < -2);
  const [x] = await at("players");
  await page.click("#pause");
  await page.keyboard.down("KeyS");
  await until("the target walks", async () => (await at("players"))[0] < x - 1);
  await page.keyboard.up("KeyS");
  await page.mouse.click(650, 220);
  await until("the enemy reaches it", async () => {
    const [target, enemy] = [await at("players"), await at("enemies")];
    return Math.hypot(target[0] - enemy[0], target[2] - enemy[2]) < 3;
  });
});

for (const name of ["wave.fan", "weave", "bloom"]) {
  scenario(`${name} is fired`, async (rig) => {
    await (await rig.open(["preview", name])).shows("#drawn", /^([2-9]|\d\d+) projectiles/);
  });
}

scenario("a pattern is fired with its ability's projectile, or with a stand-in", async (rig) => {
  const pattern = `pattern.mine = { rest = 60, steps = [{}] }\n`;
  const tab = await preview(rig, pattern);
  await tab.shows("#note", /^No weapon or ability fires it.* stand-in/);
  rig.write(
    "game/mine.toml",
    `${pattern}ability.spray = { pattern = "mine", projectile = "mote" }
     projectile.mote = { speed = 0.5, life = 30 }`,
  );
  await tab.shows("#note", /^It is fired with mote, as by ability\.spray/);
});

scenario("an edited script takes effect, and its errors show", async (rig) => {
  rig.run("pack", "new", "game", "--template", "salvage");
  const tab = await rig.open(["preview", "magpie", "--pack", "game"]);
  const script = (body) => `brain("richest_diver", function(magpie) ${body} end)
    brain("steal", function() return false end)`;
  const names = async () => (await tab.labels("players")).map(({ name }) => name);
  // The pack deals each player a class, which must not replace the target.
  await until("it has run a while", async () => Number(await tab.text("#tick")) > 10);
  assert.deepEqual(await names(), ["target"]);

  rig.write("game/rules/magpie.lua", script(`magpie:apply("poisoned", 600) return magpie`));
  await tab.shows("#labels", /poisoned/);
  rig.write("game/rules/magpie.lua", script(`error("no luck")`));
  await tab.shows("#warning", /magpie\.lua:1: no luck/);
  rig.write("game/rules/magpie.lua", "brain(");
  await tab.shows("#error", /last good version.*magpie\.lua:1/s);
});
