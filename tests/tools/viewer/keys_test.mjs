/* global navigator, window, Event */
import assert from "node:assert/strict";

import { scenario, until } from "./harness.mjs";
import { joined, placeOf, writeRange } from "./range.mjs";

const file = "sortie/viewer.json";

async function rebind(tab, action, key) {
  await tab.page.locator("#options").evaluate((panel) => (panel.open = true));
  await tab.click(`#key-${action}`);
  await tab.page.keyboard.press(key);
  await tab.settle();
}

scenario("a new binding replaces the old, shows in texts, and can be reset", async (rig) => {
  const tab = await joined(rig, writeRange(rig));
  const { page } = tab;
  await tab.shows("#objective", /^\[Space\] or \[Space\], not \[Leap\]/);
  await rebind(tab, "forward", "KeyI");
  await rebind(tab, "jump", "KeyE");
  await tab.shows("#objective", /^\[E\] or \[E\], not/);
  await tab.shows("#key-advice", /That was the key of use, which now has none/);
  assert.equal(await tab.text("#key-use"), "unbound");

  // Had the old key still worked, the player would have gone up the screen as well as right.
  const [x, , z] = await placeOf(tab);
  await page.keyboard.down("KeyW");
  await page.keyboard.down("KeyD");
  await until("it walks right", async () => (await placeOf(tab))[2] > z + 0.5);
  await page.keyboard.up("KeyD");
  assert.ok(Math.abs((await placeOf(tab))[0] - x) < 0.1);
  await page.keyboard.down("KeyI");
  await until("the new key walks", async () => (await placeOf(tab))[0] > x + 0.3);

  await page.dblclick("#key-dash");
  await tab.shows("#key-dash", /Press a key/);
  await page.mouse.click(500, 300, { button: "middle" });
  await tab.shows("#key-dash", /Middle click/);
  assert.equal(await tab.text("#key-fire"), "Left click");

  await tab.click("#reset-keys");
  await tab.shows("#objective", /^\[Space\] or/);
  await until("that is saved", () => JSON.parse(rig.read(file)).keys.use === "KeyE");
});

scenario("neither a typo nor a second page loses the saved keys", async (rig) => {
  const typo = `{ "keys": { "jump": "KeyI", }, "invert_look": true }`;
  rig.write(file, typo);
  const tab = await joined(rig, writeRange(rig));
  const { page } = tab;
  await tab.shows("#error", /viewer\.json: .*line 1.*mend or delete/s);
  await rebind(tab, "dash", "KeyO");
  assert.equal(rig.read(file), typo);

  rig.write(file, `{ "keys": { "use": "u", "dash": "Keyu", "drop": " KeyU", "light": "F5" } }`);
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await tab.shows("#error", /ignored in viewer\.json: keys\.use, keys\.dash, keys\.drop$/);
  assert.deepEqual([await tab.text("#key-use"), await tab.text("#key-light")], ["E", "F5"]);

  rig.write(file, typo.replace(", }", `, "jmup": "KeyU" }`));
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await tab.shows("#objective", /^\[I\] or/);
  await tab.shows("#error", /ignored in viewer\.json: keys\.jmup$/);
  assert.ok(await page.isChecked("#invert_look"));

  const second = await rig.visit(page.url());
  await second.shows("#objective", /^\[I\] or/);
  await rebind(second, "reload", "KeyP");
  await rebind(tab, "melee", "KeyK");
  const { keys } = JSON.parse(rig.read(file));
  assert.deepEqual(keys, { jump: "KeyI", jmup: "KeyU", reload: "KeyP", melee: "KeyK" });
  await tab.shows("#key-reload", /^P$/);
});

scenario(
  "on an AZERTY keyboard, keys keep their places and show their own letters",
  async (rig) => {
    // This layout leaves out KeyQ, as a browser that tells none would.
    const tab = await joined(rig, writeRange(rig), () => {
      const layout = new Map(Object.entries({ KeyW: "z", KeyA: "q", KeyM: ",", Digit1: "&" }));
      navigator.keyboard.getLayoutMap = async () => layout;
    });
    await tab.shows("#help", /^\[Z\]\[Q\]\[S\]\[D\] move.* \[,\] chat$/);
    await tab.shows("#weapons", /^\[1\] gun/);
    const session = await tab.page.context().newCDPSession(tab.page);
    const press = (code, key) =>
      session.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key });
    const [x] = await placeOf(tab);
    await press("KeyW", "z");
    await until("it walks up the screen", async () => (await placeOf(tab))[0] > x + 0.3);
    await press("KeyQ", "a");
    await tab.shows("#help", /\[A\] dashes/);
  },
);
