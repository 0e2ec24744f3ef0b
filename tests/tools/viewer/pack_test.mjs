// A game that the page has never seen is played from its declarations.
import assert from "node:assert/strict";

import { markup, scenario, until } from "./harness.mjs";
import { joined, writeRange } from "./range.mjs";

const pack = `
  objective.ore.text = "Mine the ore"
  objective.gate.text = "Keep the gate"
  button.shout.text = "Shout"
  ability.roar = { button = "shout", charges = 2, cooldown = 600, tell = 0, recovery = 0, applies = ["bold"] }
  status.bold = { duration = 600, max_stacks = 3, modifiers = [{ stat = "damage_dealt", add = 0.5 }] }
  status.marked.duration = 600
  message.pray = { from = "client", fields = { boon = "integer" } }
  message.build = { from = "client", fields = { at = "position", floors = "integer" } }
  message.accuse = { from = "client", fields = { whom = "entity" } }
  message.built = { fields = { at = "position", floors = "integer" } }
  [variable]
  weather = { type = "text", default = "${markup}", seen_by = "all" }
  secret = { type = "integer", default = 77 }
  gold = { type = "integer", scope = "player", seen_by = "owner", default = 5 }
  rank = { type = "integer", scope = "player", seen_by = "all", default = 9 }
  boons = { type = "text", list = 2, scope = "player", seen_by = "owner", default = ["marked", "bold"] }
  bounty = { type = "integer", scope = "entity", seen_by = "all" }`;

const rules = `
  on("level", function()
    objective("ore"):progress(2, 3)
    objective("gate"):show()
    timer("gate"):start(600)
  end)
  on("message", "pray", function(player, prayer)
    player.agent:apply(player.vars.boons[prayer.boon])
    player.vars.boons = {}
    objective("ore"):complete()
  end)
  on("message", "build", function(player, order)
    player.vars.gold = player.vars.gold - order.floors
    send("built", { at = order.at, floors = order.floors })
  end)
  on("message", "accuse", function(_, charge)
    charge.whom:apply("marked")
    charge.whom.vars.bounty = 40
  end)`;

scenario("objectives, variables, abilities, statuses and messages need no code", async (rig) => {
  const hero = `abilities = ["roar"], health.shield.points = 20`;
  const tab = await joined(rig, writeRange(rig, { pack, rules, hero }));
  const { page } = tab;
  await tab.shows("#objective", /Mine the ore 2 of 3Keep the gate \d+:\d\d left/);
  await tab.shows("#health", /100 \+ 20$/);
  assert.equal(await tab.text("#variables"), `weather: ${markup}`);
  await tab.shows("#score", /gold 5 · rank 9$/);

  await tab.shows("#abilities", /^\[H\] roar\n2 of 2$/);
  await page.keyboard.press("KeyH");
  await tab.shows("#abilities", /1 of 2 \d+ s/);
  await tab.shows("#statuses", /^bold \d+ s$/);

  await tab.shows("#message-pray .menu", /^\[5\] marked\[6\] bolddamage dealt \+50%$/);
  await page.keyboard.press("Digit6");
  await tab.shows("#statuses", /^bold ×2/);
  await page.waitForSelector("#message-pray", { state: "hidden" });
  await tab.shows("#objective .done", /Mine the ore/);
  await tab.showed("#notices", /Done: Mine the ore/);

  const build = async (floors) => {
    await page.fill("#message-build input", floors);
    await page.keyboard.press("Enter");
    await page.mouse.move(500, 200);
    await page.keyboard.press(
      (await tab.shows("#message-build small", /press \[(\w)\]/))[1].toLowerCase(),
    );
  };
  await build("many");
  await tab.showed("#lines", /Not sent: its 'floors' must be an integer/);
  await build("3");
  await tab.shows("#score", /gold 2/);
  await tab.showed("#markers", /built floors 3, [4-9] m/);

  await page.mouse.move(...(await tab.labels("enemies"))[0].pixel);
  await page.keyboard.press(
    (await tab.shows("#message-accuse small", /press \[(\w)\]/))[1].toLowerCase(),
  );
  await tab.shows(".label.enemies", /^marked, bounty 40dummy/);

  await page.keyboard.down("Tab");
  await tab.shows("#scoreboard", /^PlayerKillsDeathsRevivesDealtTakenrankPlayer000009$/);
  assert.equal(await page.locator("img").count(), 0);
});

scenario("the lobby of salvage is played with clicks", async (rig) => {
  rig.run("pack", "new", "game", "--template", "salvage");
  const tab = await rig.open([
    "play",
    "--pack",
    "game",
    "--teammates",
    "0",
    "--param",
    "director=false",
  ]);
  await tab.shows("#objective", /ready up 0%/);
  await tab.click("#message-class button:has-text('engineer')");
  await tab.shows("#abilities", /turret\nready/);
  await tab.shows("#message-class [aria-pressed=true]", /^engineer/);
  await tab.click("#message-ready .menu button");
  await tab.shows("#objective", /Hold the relay 0 of 60Destroy the nests 0 of 3/);
  for (const message of ["class", "ready"])
    await tab.page.waitForSelector(`#message-${message}`, { state: "hidden" });
  await tab.click("#message-buy button:has-text('medkit')");
  await tab.showed("#lines", /refused: That costs 60 credits/);
  await until("both are marked", async () =>
    /hold \d+ m, above.*destroy \d+ m/.test(await tab.text("#markers")),
  );
});
