// A small game in which nothing happens by chance. A test sets its scenes with messages.
import { markup, until } from "./harness.mjs";

/** What each message does. `other` is the first player who is not its sender. */
const scenes = {
  die: "if player.agent then player.agent:teleport(vec(100, 0, 0)) end",
  kill_other: "other.agent:teleport(vec(100, 0, 0))",
  fall: "player.agent:hurt(1000)",
  fell_other: "other.agent:hurt(1000) other.agent:teleport(player.agent.position + vec(1, 0, 0))",
  rise: "player.agent:revive()",
  save: "checkpoint(vec(0, 0, 0))",
  win: "win()",
};

/**
 * A floor with one enemy that stands still. `more` adds keys to the match, the hero and the dummy,
 * and lines to the pack, its markers and its rules. Gives the arguments that play it.
 */
export function writeRange(rig, more = {}) {
  const { match, hero, dummy, pack = "", markers = "", rules = "", teammates = 0 } = more;
  const also = (keys) => (keys ? `, ${keys}` : "");
  rig.write("range/floor.obj", "v -70 0 -30\nv -70 0 30\nv 110 0 30\nv 110 0 -30\nf 1 2 3 4\n");
  rig.write(
    "range/floor.markers.toml",
    `marker = [
    { kind = "player_spawn", position = [0, 0, 0] },
    { kind = "enemy", definition = "dummy", position = [4, 0, 6] },
    { kind = "kill", position = [100, -1, 0], size = [6, 4, 6] },
    ${markers}
  ]`,
  );
  const names = Object.keys(scenes);
  rig.write(
    "range/pack.toml",
    `
    match = { level = "floor", player = "hero", rules = ["rules.lua"]${also(match)} }
    level.floor.file = "floor.obj"
    agent.hero = { weapons = ["gun", "pistol"], body.speed = 1, senses.sight_range = 0${also(hero)} }
    agent.dummy = { health.points = 30, body = { radius = 0.6, height = 2, speed = 0 }${also(dummy ?? "capabilities = []")} }
    weapon.gun = { projectile = "slug", magazine = 500, interval = 0.1 }
    weapon.pistol = { projectile = "slug" }
    projectile.slug = { speed = 20, life = 3 }
    pickups.life = 3600
    objective.stay.text = "[jUmP] or [Jump], not [Leap] ${markup}"
    script.begin = { level = "floor", actions = [{ objective = "stay" }] }
    ${names.map((name) => `message.${name} = { from = "client", per_second = 30 }`).join("\n")}
    ${pack}
  `,
  );
  const handlers = names.map(
    (name) => `on("message", "${name}", function(player)
      local other = players()[1].seat == player.seat and players()[2] or players()[1]
      ${scenes[name]}
    end)`,
  );
  rig.write("range/rules.lua", [...handlers, rules].join("\n"));
  return ["play", "--pack", "range", "--teammates", `${teammates}`];
}

export const stage = (tab, scene) =>
  tab.page.locator(`#message-${scene} button`).dispatchEvent("click");

export const placeOf = async (tab) =>
  (await until("the player shows", async () => (await tab.labels("players"))[0])).position;

export async function joined(rig, args, prepare) {
  const tab = await rig.open(args, prepare);
  await tab.shows("#health", /^100 \/ 100/);
  return tab;
}
