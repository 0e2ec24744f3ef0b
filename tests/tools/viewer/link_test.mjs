// Other people, other pages, and programs that refuse or stop.
import assert from "node:assert/strict";

import { markup, scenario, until } from "./harness.mjs";
import { joined, placeOf, writeRange } from "./range.mjs";

async function serve(rig, ...flags) {
  writeRange(rig);
  const line = await rig.start(
    "serve",
    "--pack",
    "range",
    "--port",
    "0",
    "--http-port",
    "0",
    ...flags,
  );
  return ["play", "--connect", line.match(/udp=(\S+)/)[1]];
}

scenario("a wrong password can be typed again, and a dead server is told of", async (rig) => {
  const connect = await serve(rig, "--password", "open");
  const [{ child: server }] = rig.children;
  const tab = await rig.open([...connect, "--password", "shut"]);
  await tab.shows("#banner", /The server refused you\s+Wrong password/);
  assert.match(await tab.text("#title"), /^Not connected to /);
  await tab.page.fill("#password", "open");
  await tab.page.keyboard.press("Enter");
  await tab.shows("#health", /^100/);
  assert.match(await tab.text("#title"), /^Playing on /);

  server.kill("SIGKILL");
  await tab.showed("#banner", /The server is not answering\s+Nothing has come for \d s/);
});

scenario("a player and a spectator see real names, and chat", async (rig) => {
  const connect = await serve(rig);
  const player = await joined(rig, [...connect, "--name", "Ada"]);
  const watcher = await rig.open([...connect, "--name", "Bo", "--spectate"]);
  await watcher.shows("#title", /^Watching/);
  await watcher.shows(".label.players", /Ada/);
  assert.ok(await watcher.page.isHidden("#hud"));

  const say = async ({ page }, text) => {
    await page.keyboard.press("KeyM");
    await page.keyboard.insertText(text);
    await page.keyboard.type(" ggg");
    await page.keyboard.press("Enter");
  };
  await say(player, markup);
  await watcher.showed("#lines", /^Ada: <img src=x onerror=alert\(1\)> ggg$/);
  await say(watcher, "é".repeat(200));
  await watcher.showed("#lines", /Not sent: .*256/);
  await say(watcher, "hello");
  await watcher.showed("#lines", /Bo: hello ggg$/);
  assert.match(await player.text("#weapons"), /gun.*pistol/s, "a typed G drops nothing");
  assert.equal(await watcher.page.locator("img").count(), 0);
});

scenario("one page at a time has the controls", async (rig) => {
  const first = await joined(rig, writeRange(rig));
  const second = await rig.visit(first.page.url());
  await first.shows("#status", /^Another page has the controls$/);
  const [x, , z] = await placeOf(second);
  await first.page.keyboard.down("KeyW");
  await second.page.keyboard.down("KeyD");
  await until("the second page walks", async () => (await placeOf(second))[2] > z + 0.5);
  assert.ok(Math.abs((await placeOf(second))[0] - x) < 0.1);

  await first.click("#offer");
  await second.shows("#status", /^Another page has the controls$/);
  await until("the first page walks", async () => (await placeOf(first))[0] > x + 0.3);
});

scenario("a page comes back when its program is started again", async (rig) => {
  const play = writeRange(rig);
  const url = await rig.serve(...play);
  const tab = await rig.visit(url);
  await tab.shows("#health", /^100/);
  await rig.stop();
  await tab.shows("#error", /The program has stopped/);
  const reloaded = tab.page.waitForEvent("load");
  assert.equal(await rig.serve(...play, "--name", "Again"), url);
  await reloaded;
  await tab.shows(".label.players", /Again/);
});
