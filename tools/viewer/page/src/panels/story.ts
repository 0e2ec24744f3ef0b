import { bar, clockText, Keyed, make } from "../dom";
import type { Frame } from "../frame";
import type { Objective, Player } from "../protocol";
import type { Stage } from "../stage";
import { coloured } from "../words";

const mostTeammates = 8;

function progressText({ done, total }: Objective): string {
  if (total === 0) return "";
  return total === 1 ? `${Math.floor(100 * done)}%` : `${Math.floor(done)} of ${+total.toFixed(1)}`;
}

/** Nothing for one who is on their feet. */
export function fateText(player: Player, frame: Frame): string {
  const { fate } = player;
  if (fate.life === "down" && frame.rescuerOf(player)) return "getting up";
  const clock = fate.until ? `, ${frame.secondsUntil(fate.until)} s` : "";
  return { waiting: "waiting", up: "", down: `down${clock}`, dead: `dead${clock}`, out: "out" }[
    fate.life
  ];
}

/** How the match stands: its objectives, variables and team, and what has lately happened. */
export class Story {
  private readonly objectives = new Keyed("objective");
  private readonly variables = new Keyed("variables");
  private readonly team = new Keyed("team");
  private readonly feed = new Keyed("feed");
  private readonly notices = new Keyed("notices");

  constructor(private readonly stage: Stage) {}

  show(frame: Frame): void {
    const { stage } = this;
    const { briefing, definitions, reply } = frame;
    const standing = briefing?.standing;
    const scripted = (reply.game?.objectives ?? []).map((one) => this.objectiveRow(one, frame));
    const plotted = definitions.objectives.get(standing?.objective ?? null);
    if (plotted) scripted.unshift(make("li", "active", stage.withKeys(plotted)));
    this.objectives.fill(scripted);
    this.variables.fill(
      frame.variableLines(reply.game?.variables).map((line) => make("li", "", line)),
    );
    const others = frame.players.filter((player) => player !== frame.me).slice(0, mostTeammates);
    this.team.fill(others.map((player) => teammateRow(player, frame)));

    const narration = definitions.narrations.get(standing?.narration.def ?? null) ?? "";
    const skippable = narration && reply.play?.self && standing?.narration.seat === reply.play.seat;
    stage.say("narration", narration + (skippable ? "  [Proceed] skips" : ""));
    this.feed.fill(stage.recent.feed.map(({ event }) => make("li", "", ...coloured(event))));
    this.notices.fill(
      stage.recent.noticesAt(frame).map((text) => make("li", "", stage.withKeys(text))),
    );
  }

  private objectiveRow(objective: Objective, frame: Frame): HTMLElement {
    const { def, state, done, total, deadline } = objective;
    const row = make("li", state, this.stage.withKeys(frame.definitions.objectiveText(def)));
    if (state !== "active") return row;
    const clock = deadline ? `${clockText(frame.secondsUntil(deadline))} left` : "";
    const figures = [progressText(objective), clock].filter(Boolean).join(" · ");
    if (figures) row.append(" ", make("small", deadline ? "warning" : "", figures));
    if (total > 0) row.append(bar(done / total));
    return row;
  }
}

function teammateRow(player: Player, frame: Frame): HTMLElement {
  const fate = fateText(player, frame);
  const agent = frame.agents.get(player.agent);
  const state = fate
    ? make("span", "warning", fate)
    : bar((agent?.status.health_percent ?? 0) / 100);
  return make(
    "li",
    agent ? frame.sideOf(agent.status) : "players",
    make("span", "name", player.name),
    state,
  );
}
