// What a player is told has happened, and what to do next.
import assert from "node:assert/strict";

import { scenario, until } from "./harness.mjs";
import { joined, stage, writeRange } from "./range.mjs";

scenario("being down, revived and dead each have a name and a countdown", async (rig) => {
  const play = writeRange(rig, {
    teammates: 1,
    match: "respawns = 1, respawn_delay = 600",
    hero: `health.bleed_out = 600, capabilities = ["look"]`,
  });
  const tab = await joined(rig, play);
  const { page } = tab;
  await page.keyboard.press("KeyV");
  await page.waitForSelector("#crosshair:not([hidden])");
  await stage(tab, "fall");
  await tab.shows("#status", /^You are down$/);
  await tab.shows("#detail", /^You bleed out in 5\d\d s\. A teammate who reaches you can revive/);
  assert.ok(await page.isHidden("#crosshair"), "it is seen from above");
  await tab.showed("#feed", /Player was downed/);

  await stage(tab, "rise");
  await tab.showed("#notices", /You are revived/);
  await page.waitForSelector("#crosshair:not([hidden])");
  await stage(tab, "save");
  await tab.showed("#notices", /Checkpoint reached/);

  await stage(tab, "die");
  await tab.shows("#status", /^You died$/);
  await tab.shows("#cause", /^Player fell$/);
  await stage(tab, "kill_other");
  await tab.shows("#team", /Bot \dout/);
  await page.reload();
  await tab.shows("#detail", /^You respawn in \d+ s\. The team has 0 respawns left/);
});

scenario("one who is down sees who is reviving them", async (rig) => {
  const hero = "health = { bleed_out = 600, revive_time = 60 }";
  const tab = await joined(rig, writeRange(rig, { teammates: 1, hero }));
  await stage(tab, "fall");
  await tab.showed("#banner", /You bleed out in \d+ s\. Bot \d is reviving you/);
  await until("the bar grows", () => tab.page.locator("#rescue").evaluate((bar) => bar.value > 0));
});

scenario("being out says how to come back, and a wipe when the team does", async (rig) => {
  const match = "respawns = 0, restarts = 1, respawn_delay = 600";
  const tab = await joined(rig, writeRange(rig, { teammates: 1, match }));
  await stage(tab, "die");
  await tab.shows("#status", /^You are out$/);
  await tab.shows("#detail", /when the team reaches a checkpoint/);
  await stage(tab, "kill_other");
  await tab.shows("#status", /^The team is wiped out$/);
  await tab.shows("#detail", /^Back to the last checkpoint in \d+ s\. The team has 1 restart\./);
});

scenario("a restart and an ending say what follows, and a new match has no kills", async (rig) => {
  const tab = await joined(
    rig,
    writeRange(rig, {
      match: "respawns = 0, restarts = 1, respawn_delay = 0",
      pack: `message.slay.from = "client"`,
      rules: `on("message", "slay", function(player) find("dummy")[1]:hurt(100, player) end)`,
    }),
  );
  await stage(tab, "die");
  await tab.showed("#notices", /Back at the last checkpoint, with 0 restarts left/);
  await tab.page.waitForSelector("#hud:not([hidden])");
  await stage(tab, "slay");
  await tab.shows("#score", /Kills 1/);

  // An ending lasts 3 s, which a slow page may miss, so it is staged until it has been seen.
  await until("the ending shows", async () => {
    await stage(tab, "win");
    await tab.settle();
    return /The match is won\s+Next match in [0-3] s.*Kills.*Player/s.test(
      await tab.text("#centre"),
    );
  });
  await tab.showed("#notices", /The last match was won\. This is a new one\./);
  await tab.shows("#score", /Kills 0/);

  await until("the loss shows", async () => {
    await stage(tab, "die");
    await tab.settle();
    return /The match is lost\s+Everyone is out.*Next match in/s.test(await tab.text("#banner"));
  });
});

scenario("a prompt says what Use would do, and shows its progress", async (rig) => {
  const play = writeRange(rig, {
    teammates: 1,
    hero: "health = { bleed_out = 600, revive_time = 60 }",
    pack: `
      usable.lever = { hold = 600, uses = 1 }
      prop.battery = { width = 0.3, height = 0.3, depth = 0.3, carriable = true }
      message.place = { from = "client", fields = { what = "text" } }`,
    rules: `on("message", "place", function(player, order)
      for _, old in ipairs(find("usables")) do old:remove() end
      spawn(order.what, player.agent.position + vec(-0.8, 0.5, 0))
    end)`,
  });
  const tab = await joined(rig, play);
  const { page } = tab;
  const place = async (what) => {
    await page.fill("#message-place input", what);
    await page.keyboard.press("Enter");
  };
  const holdUntilItShows = async () => {
    await page.keyboard.down("KeyE");
    await page.waitForSelector("#progress:not([hidden])");
    const share = () => page.locator("#progress").evaluate((bar) => bar.value);
    const first = await share();
    await until("the bar grows", async () => (await share()) > first);
    await page.keyboard.up("KeyE");
    await page.waitForSelector("#progress", { state: "hidden" });
  };
  await place("lever");
  await tab.shows("#prompt", /^Hold \[E\] to use the lever/);
  await holdUntilItShows();

  // It lies behind the player, and overhead aim cannot look down at it.
  await place("battery");
  await tab.shows("#prompt", /^Press \[E\] to lift the battery/);
  await page.keyboard.press("KeyE");
  await tab.shows("#prompt", /^Press \[E\] to throw the battery/);
  await page.keyboard.press("KeyE");
  await until("it is thrown", async () => !(await page.isVisible("#prompt:has-text('throw')")));

  await stage(tab, "fell_other");
  await tab.shows("#prompt", /^Hold \[E\] to revive Bot \d/);
  await tab.shows(".marker.warning", /revive Bot \d/);
  await holdUntilItShows();
});

scenario("hints that come together are all shown", async (rig) => {
  const hint = (name) =>
    `hint.${name} = { mechanic = "${name}", text = "Try [${name}]", neglect = 0.7 }`;
  const tab = await joined(
    rig,
    writeRange(rig, {
      dummy: "senses.hunts = true",
      pack: `adaptation = { interval = 1, rare_rate = 0.5 }\n${hint("dash")}\n${hint("melee")}`,
    }),
  );
  // Only a player who does something is given hints.
  await tab.page.keyboard.down("KeyS");
  await tab.showed("#notices", /Try \[Q\].*Try \[F\]/);
});
