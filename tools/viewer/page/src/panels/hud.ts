import { byId, make, setText, spoken } from "../dom";
import type { Frame } from "../frame";
import { noSeat, type PlayState, type Self } from "../protocol";
import type { Stage } from "../stage";

const secondsForAMessage = 8;

function weaponLine(self: Self, slot: number): string {
  const gear = self.slots[slot];
  if (!gear) return "";
  const rounds = `${gear.loaded ?? "∞"}${gear.loaded === undefined ? "" : ` / ${gear.reserve ?? "∞"}`}`;
  const reloading = self.reloading && slot === self.held;
  return `[Weapon ${slot + 1}] ${spoken(gear.name)}\n${reloading ? "reloading" : rounds}`;
}

/** What a player is told of themselves. */
export class Hud {
  private kills = 0;
  private message = { text: "", until: 0 };
  private readonly weapons = [0, 1, 2, 3].map(() =>
    byId("weapons").appendChild(make("li", "panel")),
  );

  constructor(private readonly stage: Stage) {}

  showLink(play: PlayState): void {
    const { projectiles_confirmed, projectiles_predicted, corrections } = play.stats;
    setText(
      "link",
      `round trip ${Math.round(play.round_trip_ms)} ms · ${corrections} corrections · ` +
        `${projectiles_confirmed} of ${projectiles_predicted} shots confirmed, ` +
        `the last ${play.shot_error.toFixed(2)} m off`,
    );
    for (const text of play.announcements) this.say(text);
    byId("rejoin").hidden = play.state !== "closed";
    if (play.state === "playing") return;
    const waits = {
      connecting: `Connecting to ${play.server}`,
      loading: "Loading",
      closed: play.why_closed,
    };
    setText("status", waits[play.state]);
  }

  show(frame: Frame, play: PlayState): void {
    const { view, definitions, briefing } = frame;
    for (const { event } of view["events.hints"] ?? [])
      if (event.seat === play.seat) this.say(definitions.hints.get(event.def) ?? "");
    for (const { event } of view["events.deaths"] ?? [])
      if (event.killer.entity && event.killer.seat === play.seat && event.victim.team === "enemies")
        this.kills += 1;
    this.stage.say("hint", performance.now() < this.message.until ? this.message.text : "");

    const threats = this.stage.recent.tells.filter(
      ({ event }) =>
        event.target === frame.own && frame.agents.get(event.caster)?.status.action === "telling",
    );
    const threat = threats.at(-1)?.event;
    const caster = frame.agents.get(threat?.caster ?? 0);
    setText(
      "tell",
      threat && caster ? `${frame.nameOf(caster.status)}: ${spoken(threat.ability)}!` : "",
    );

    const { self } = play;
    byId("hud").hidden = !self;
    if (!self) {
      if (play.seat !== noSeat && briefing?.standing.outcome === "running")
        setText("status", "Waiting to spawn");
      return;
    }
    setText("health", `${Math.ceil(self.health)} / ${self.max_health}`);
    setText("score", `Kills ${this.kills} · Respawns ${briefing?.standing.respawns_left ?? 0}`);
    byId<HTMLProgressElement>("health-bar").value = self.health / self.max_health || 0;
    byId("health-bar").classList.toggle("enemies", self.health < self.max_health / 3);
    byId<HTMLProgressElement>("stamina-bar").value = self.stamina;
    byId("crosshair").className =
      frame.agents.get(self.aimed_at)?.status.team === "enemies" ? "enemies" : "";
    this.weapons.forEach((item, slot) => {
      item.hidden = !self.slots[slot];
      item.classList.toggle("held", slot === self.held);
      this.stage.say(item, weaponLine(self, slot));
    });
  }

  private say(text: string): void {
    this.message = { text, until: performance.now() + 1000 * secondsForAMessage };
  }
}
