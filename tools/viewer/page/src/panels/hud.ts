import { bar, byId, Keyed, make, setProgress, setText, spoken } from "../dom";
import type { Frame } from "../frame";
import type { Ability, Gear, PlayState, Self } from "../protocol";
import type { Stage } from "../stage";

function roundsOf({ loaded, reserve, overheated }: Gear): string {
  if (overheated) return "overheated";
  return loaded === undefined ? "∞" : `${loaded} / ${reserve ?? "∞"}`;
}

function readinessOf(ability: Ability, tickRate: number): string {
  const { charges, most_charges, ticks_to_charge, blocker } = ability;
  const wait = ticks_to_charge > 0 ? `${Math.ceil(ticks_to_charge / tickRate)} s` : "";
  if (charges === 0) return wait;
  if (blocker === "cannot_pay") return "cannot pay";
  return most_charges > 1 ? `${charges} of ${most_charges} ${wait}`.trim() : "ready";
}

/** What a player is told of themselves. */
export class Hud {
  private readonly weapons = new Keyed("weapons");
  private readonly abilities = new Keyed("abilities");
  private readonly statuses = new Keyed("statuses");
  private readonly bars = new Keyed("bars");
  private before?: Self;

  constructor(private readonly stage: Stage) {}

  showLink(play: PlayState): void {
    const { projectiles_confirmed, projectiles_predicted, corrections } = play.stats;
    setText(
      "link",
      `round trip ${Math.round(play.round_trip_ms)} ms · ${corrections} corrections · ` +
        `${projectiles_confirmed} of ${projectiles_predicted} shots confirmed, ` +
        `the last ${play.shot_error.toFixed(2)} m off`,
    );
  }

  show(frame?: Frame): void {
    const self = frame?.reply.play?.self ?? undefined;
    const { before } = this;
    this.before = self;
    byId("hud").hidden = !self;
    byId("prompt").hidden = !self?.prompt;
    byId("hurt").classList.toggle("down", !!self?.downed);
    setText("tell", (frame && this.threat(frame)) ?? "");
    if (!frame || !self) return;
    if (before?.id === self.id && self.health + self.shield < before.health + before.shield)
      byId("hurt").animate({ opacity: [0.7, 0] }, 400);
    this.showVitals(frame, self);
    this.showKit(frame, self);
    this.showPrompt(frame, self);
    const aimedAt = frame.agents.get(self.aimed_at);
    byId("crosshair").className =
      aimedAt && frame.sideOf(aimedAt.status) === "enemies" ? "enemies" : "";
  }

  private threat(frame: Frame): string | undefined {
    const threats = this.stage.recent.tells.filter(
      ({ event }) =>
        event.target === frame.own && frame.agents.get(event.caster)?.status.action === "telling",
    );
    const threat = threats.at(-1)?.event;
    const caster = frame.agents.get(threat?.caster ?? 0);
    return threat && caster && `${frame.nameOf(caster.status)}: ${spoken(threat.ability)}!`;
  }

  private showVitals(frame: Frame, self: Self): void {
    const { me, briefing, tickRate } = frame;
    const { health, max_health, shield, max_shield } = self;
    const shielded = max_shield > 0 ? ` + ${Math.ceil(shield)}` : "";
    setText("health", `${Math.ceil(health)} / ${Math.ceil(max_health)}${shielded}`);
    this.bars.fill([
      ...(max_shield > 0 ? [bar(shield / max_shield, "shield")] : []),
      bar(health / max_health, `health ${health < max_health / 3 ? "enemies" : "good"}`),
      bar(self.stamina, "players"),
    ]);
    // A list is likely to be an offer, which has a panel of its own.
    const own = Object.entries(me?.variables ?? {}).filter(([, value]) => !Array.isArray(value));
    const figures = [
      `Kills ${me?.kills ?? 0}`,
      `Respawns ${briefing?.standing.respawns_left ?? 0}`,
    ];
    setText("score", [...figures, ...frame.variableLines(Object.fromEntries(own))].join(" · "));
    this.statuses.fill(
      self.statuses.map(({ name, stacks, ticks_left }) => {
        const clock = ticks_left > 0 ? ` ${Math.ceil(ticks_left / tickRate)} s` : "";
        return make("li", "", `${spoken(name)}${stacks > 1 ? ` ×${stacks}` : ""}${clock}`);
      }),
    );
  }

  private showKit(frame: Frame, self: Self): void {
    const card = (className: string, key: string, name: string, state: string) =>
      make(
        "li",
        `panel ${className}`,
        `${this.stage.withKeys(`[${key}]`)} ${spoken(name)}\n${state}`,
      );
    const weapons = self.slots.flatMap((gear, slot) => {
      if (!gear) return [];
      const held = slot === self.held;
      const state = held && self.reloading ? "reloading" : roundsOf(gear);
      const item = card(held ? "held" : "", `Weapon ${slot + 1}`, gear.name, state);
      if (gear.heat !== undefined) item.append(bar(+gear.heat.toFixed(2), "fire"));
      return [item];
    });
    this.weapons.fill(weapons.length ? weapons : [make("li", "panel", "No weapon")]);
    this.abilities.fill(
      self.abilities.map((ability) =>
        card(
          ability.blocker === "none" ? "good" : "",
          `button.${ability.button}`,
          ability.name,
          readinessOf(ability, frame.tickRate),
        ),
      ),
    );
  }

  private showPrompt(frame: Frame, { prompt }: Self): void {
    if (!prompt) return;
    const patient = frame.agents.get(prompt.id);
    const name = patient ? frame.nameOf(patient.status) : `the ${spoken(prompt.name)}`;
    const press = this.stage.withKeys(prompt.hold > 1 ? "Hold [Use]" : "Press [Use]");
    setText("prompt-text", `${press} to ${prompt.verb} ${name}`);
    setProgress("progress", frame.progressOf(frame.me));
  }
}
