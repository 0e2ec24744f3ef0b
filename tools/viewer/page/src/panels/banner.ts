import { byId, setProgress, setText, spoken } from "../dom";
import type { Frame } from "../frame";
import type { PlayState } from "../protocol";
import { counted } from "../words";

/** What has happened, and then what comes next or what to do. */
export interface Banner {
  title: string;
  detail: string;
  tone?: "good" | "enemies" | "warning";
  /** It goes before the detail. */
  cause?: string;
  progress?: number;
  /** A button under it. */
  offer?: [text: string, act: () => void];
  wantsPassword?: boolean;
}

/** A server sends at least twice a second. */
const suspiciousSilence = 1.5;

export function showBanner(banner?: Banner): void {
  byId("banner").hidden = !banner;
  setText("status", banner?.title ?? "");
  setText("cause", banner?.cause ?? "");
  setText("detail", banner?.detail ?? "");
  byId("status").className = banner?.tone ?? "";
  setProgress("rescue", banner?.progress);
  const password = byId("password");
  const asks = password.hidden && banner?.wantsPassword;
  password.hidden = !banner?.wantsPassword;
  if (asks) password.focus();
  byId("offer").hidden = !banner?.offer;
  setText("offer", banner?.offer?.[0] ?? "");
  byId("banner").onsubmit = (event) => {
    event.preventDefault();
    banner?.offer?.[1]();
  };
}

/** `last` is the last frame that was drawn. */
export function linkBanner(
  play: PlayState,
  last: Frame | undefined,
  rejoin: () => void,
  drive: () => void,
): Banner | undefined {
  const { state, server, silence, patience, why_closed } = play;
  if (state === "connecting")
    return { title: "Connecting", detail: `Waiting for ${server} to answer` };
  // A server may close when its match ends.
  const ending = last && endBanner(last);
  if (state === "closed")
    return {
      title: play.refused ? "The server refused you" : (ending?.title ?? "Disconnected"),
      detail: why_closed.charAt(0).toUpperCase() + why_closed.slice(1),
      tone: ending?.tone ?? "enemies",
      offer: ["Join again", rejoin],
      wantsPassword: play.wants_password,
    };
  if (silence > suspiciousSilence)
    return {
      title: "The server is not answering",
      detail: `Nothing has come for ${Math.floor(silence)} s. The connection is given up at ${patience} s.`,
      tone: "warning",
    };
  if (state === "loading")
    return { title: "Loading", detail: "The match starts when its players have the level" };
  if (play.driving) return undefined;
  return {
    title: "Another page has the controls",
    detail: "This one only watches.",
    offer: ["Play here", drive],
  };
}

function endBanner(frame: Frame): Banner | undefined {
  const { play } = frame.reply;
  const standing = frame.briefing?.standing;
  if (!standing || standing.outcome === "running") return undefined;
  const { outcome, winner } = standing;
  const won = winner && play?.self ? winner === play.self.faction : outcome === "won";
  const wiped = outcome === "lost" && isWiped(frame);
  const cause = wiped ? "Everyone is out, with no restart left." : "";
  const next = play?.closes_at ? `Next match in ${frame.secondsUntil(play.closes_at)} s` : "";
  return {
    title: winner ? `The match is won by ${spoken(winner)}` : `The match is ${outcome}`,
    cause,
    detail: next,
    tone: won ? "good" : "enemies",
  };
}

function isWiped({ players }: Frame): boolean {
  return players.length > 0 && players.every(({ fate }) => fate.life === "out");
}

function wipeBanner(frame: Frame): Banner | undefined {
  const restarts = frame.briefing?.standing.restarts_left ?? 0;
  if (!isWiped(frame) || restarts === 0) return undefined;
  const at = frame.reply.game?.restart_at;
  const when = at ? `in ${frame.secondsUntil(at)} s` : "soon";
  return {
    title: "The team is wiped out",
    detail: `Back to the last checkpoint ${when}. The team has ${counted(restarts, "restart")}.`,
    tone: "enemies",
  };
}

function ownBanner(frame: Frame, cause: string): Banner | undefined {
  const { me, players, briefing } = frame;
  if (!me || me.fate.life === "up") return undefined;
  const { life, until } = me.fate;
  const seconds = frame.secondsUntil(until);
  const respawns = briefing?.standing.respawns_left ?? 0;
  const untilCheckpoint = "No respawns are left. You come back when the team reaches a checkpoint.";
  if (life === "down") {
    const rescuer = frame.rescuerOf(me);
    if (rescuer)
      return {
        title: "You are down",
        detail: `You bleed out in ${seconds} s. ${rescuer.name} is reviving you.`,
        tone: "warning",
        progress: frame.progressOf(rescuer),
      };
    const help = players.some(({ fate }) => fate.life === "up")
      ? "A teammate who reaches you can revive you."
      : "No teammate is standing to revive you.";
    return {
      title: "You are down",
      detail: `You bleed out in ${seconds} s. ${help}`,
      tone: "enemies",
    };
  }
  if (life === "dead") {
    const detail = `You respawn in ${seconds} s. The team has ${counted(respawns, "respawn")} left.`;
    return { title: "You died", cause, detail, tone: "enemies" };
  }
  if (life === "out")
    return { title: "You are out", cause, detail: untilCheckpoint, tone: "enemies" };
  return { title: "Waiting to spawn", detail: respawns === 0 ? untilCheckpoint : "" };
}

export function matchBanner(frame: Frame, ownDeath = ""): Banner | undefined {
  return endBanner(frame) ?? wipeBanner(frame) ?? ownBanner(frame, ownDeath);
}
