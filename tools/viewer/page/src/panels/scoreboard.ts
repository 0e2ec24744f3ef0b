import { byId, Keyed, make, spoken } from "../dom";
import type { Frame } from "../frame";
import type { Player } from "../protocol";
import { fateText } from "./story";

type Column = [heading: string, cell: (player: Player) => string | number];

function columnsOf(frame: Frame): Column[] {
  const { players, definitions } = frame;
  // A player is told only their own value of one that its owner sees.
  const isPublic = (name: string) =>
    !frame.reply.play || definitions.variables.get(name)?.seen_by === "all";
  const variables = Object.keys(players[0]?.variables ?? {}).filter(isPublic);
  const columns: Column[] = [
    ["Player", ({ name, human, autoplay }) => name + (human && autoplay ? " (autoplay)" : "")],
    ["Class", ({ loadout }) => spoken(loadout ?? "")],
    ["Kills", ({ kills }) => kills],
    ["Deaths", ({ deaths }) => deaths],
    ["Revives", ({ revives }) => revives],
    ["Dealt", ({ damage_dealt }) => Math.round(damage_dealt)],
    ["Taken", ({ damage_taken }) => Math.round(damage_taken)],
    ...variables.map(
      (name): Column => [
        spoken(name),
        (player) =>
          frame.textOf(player.variables[name] ?? null, definitions.variables.get(name)?.type),
      ],
    ),
    ["", (player) => fateText(player, frame)],
  ];
  return columns.filter(([, cell]) => players.some((player) => cell(player) !== ""));
}

export class Scoreboard {
  private readonly table = new Keyed("scoreboard");

  show(frame: Frame, wanted: boolean): void {
    byId("scoreboard").hidden = !wanted || frame.players.length === 0;
    if (!wanted) return;
    const columns = columnsOf(frame);
    const row = (player: Player) =>
      make(
        "tr",
        player === frame.me ? "players" : "",
        ...columns.map(([, cell]) => make("td", "", `${cell(player)}`)),
      );
    this.table.fill([
      make("tr", "", ...columns.map(([heading]) => make("th", "", heading))),
      ...[...frame.players].sort((a, b) => b.kills - a.kills).map(row),
    ]);
  }
}
