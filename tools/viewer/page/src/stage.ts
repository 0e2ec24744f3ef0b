import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Scene as World,
  Vector3,
  WebGLRenderer,
} from "three";

import { Camera } from "./camera";
import { byId, make, setText } from "./dom";
import { colours, raised } from "./draw/batch";
import { drawFixtures, drawZones } from "./draw/fixtures";
import { Level } from "./draw/level";
import { drawOverlays } from "./draw/overlays";
import { Shapes } from "./draw/shapes";
import { Shots } from "./draw/shots";
import { drawAgent, drawEffects, drawThings } from "./draw/things";
import { Definitions, Frame } from "./frame";
import { Input } from "./input";
import { withKeys } from "./keys";
import type { Options } from "./options";
import { Inspector } from "./panels/inspector";
import { Labels } from "./panels/labels";
import type { Agent, Reply, Scene } from "./protocol";
import { Recent } from "./recent";

/** One use of the page. */
export interface Use {
  /** What to ask of the program, `seconds` after the last time. */
  request(seconds: number): object;
  /** Called before the frame, if there is one, is drawn. */
  take(reply: Reply, frame?: Frame): void;
}

/** All that the three uses share: the camera, the drawing, and the panels round it. */
export class Stage {
  readonly camera = new Camera();
  readonly recent = new Recent();
  readonly input: Input;
  /** Whom the camera follows: an agent, the fight round the players, or no one. */
  following: number | "fight" | undefined = "fight";
  readonly inspector = new Inspector((id) => (this.following = id));
  fieldOfView = 45;
  frame?: Frame;
  private scene?: Scene;
  private definitions = new Definitions();
  private feedShown = "";
  private readonly renderer: WebGLRenderer;
  private readonly world = new World();
  private readonly level = new Level(this.world);
  private readonly shapes = new Shapes(this.world);
  private readonly shots = new Shots(this.world);
  private readonly labels = new Labels();

  constructor(readonly options: Options) {
    const canvas = byId<HTMLCanvasElement>("world");
    this.input = new Input(canvas, options.values.keys);
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    const sun = new DirectionalLight(0xffffff, 1.6);
    sun.position.set(0.5, 1, -0.4);
    this.world.add(sun, new HemisphereLight(0xffffff, 0x506070, 1.7));
    this.world.background = new Color(0x0e131b);
  }

  /** Its own part of each request. */
  request(): object {
    const { paths, sight, tickets, formations, server_shots } = this.options.values.overlays;
    const minds = paths || sight || tickets || formations;
    return { scene: this.scene?.key, inspect: this.inspector.selected, minds, paths, server_shots };
  }

  /** Shows a text that may name keys. */
  say(target: HTMLElement | string, text: string): void {
    setText(target, withKeys(text, this.options.values.keys));
  }

  /** The controls of someone who only watches. */
  spectate(seconds: number): void {
    const { camera, input, frame } = this;
    camera.orbit(input);
    if (camera.fly(input, seconds)) this.following = undefined;
    if (input.tapped("camera")) this.following = "fight";
    if (input.clicked && input.cursor && frame) this.inspector.pick(frame, camera, input.cursor);
  }

  take(reply: Reply): Frame | undefined {
    if (reply.scene) {
      this.scene = reply.scene;
      this.definitions = new Definitions(reply.scene.definitions);
      this.level.load(reply);
      if (!this.frame && this.following) this.camera.focus.copy(this.level.centre);
    }
    if (!reply.view) return undefined;
    const frame = new Frame(reply, reply.view, this.definitions);
    this.follow(frame);
    this.frame = frame;
    this.recent.note(frame);
    this.showStory(frame);
    return frame;
  }

  draw(frame: Frame): void {
    const { camera, shapes, recent, renderer } = this;
    const { overlays } = this.options.values;
    camera.place(this.fieldOfView);
    const firstPerson = camera.distance === 0;
    const drawn = (agent: Agent) => !firstPerson || agent.id !== frame.own;

    shapes.clear();
    for (const agent of frame.agents.values())
      if (drawn(agent)) drawAgent(shapes, frame, agent, recent);
    drawThings(shapes, frame);
    drawEffects(shapes, frame, recent);
    drawOverlays(shapes, frame, overlays);
    if (this.scene) {
      drawFixtures(shapes, this.scene, frame);
      drawZones(shapes, this.scene, overlays.navmesh);
    }
    const selected = this.inspector.show(frame);
    if (selected) shapes.ring.add(raised(selected, 0.1), 2.2, colours.white);
    shapes.lines.flush();
    this.shots.draw(frame, Math.max(0.025, camera.distance / 400));
    this.level.show(camera, overlays.navmesh);
    this.labels.show(frame, camera, recent, overlays.meters, drawn);

    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.floor(innerWidth * ratio), Math.floor(innerHeight * ratio)];
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);
    renderer.render(this.world, camera.lens);
    const { count, serverCount } = this.shots;
    const servers = overlays.server_shots && frame.reply.play ? ` (server ${serverCount})` : "";
    setText("drawn", `${count} projectiles${servers} · ${renderer.info.render.calls} draw calls`);
  }

  private follow(frame: Frame): void {
    const goal =
      this.following === "fight"
        ? centreOfFight(frame)
        : frame.agents.get(this.following ?? 0)?.position;
    if (!goal) return;
    // It eases by the match's time, so a paused frame is still, and a scrub arrives at once.
    const ticks = this.frame ? Math.abs(frame.tick - this.frame.tick) : Infinity;
    const still = ticks === 0 && this.following !== "fight";
    this.camera.focus.lerp(
      raised(goal, 1.5),
      still ? 1 : 1 - Math.exp((-4 * ticks) / frame.tickRate),
    );
  }

  private showStory({ briefing, definitions, reply }: Frame): void {
    const standing = briefing?.standing;
    this.say("objective", definitions.objectives.get(standing?.objective ?? null) ?? "");
    const narration = definitions.narrations.get(standing?.narration.def ?? null) ?? "";
    const skippable = narration && reply.play?.self && standing?.narration.seat === reply.play.seat;
    this.say("narration", narration + (skippable ? "  [Proceed] skips" : ""));
    setText(
      "status",
      standing && standing.outcome !== "running" ? `The match is ${standing.outcome}` : "",
    );

    const feed = JSON.stringify(this.recent.feed);
    if (feed === this.feedShown) return;
    this.feedShown = feed;
    byId("feed").replaceChildren(
      ...this.recent.feed.map(({ event }) =>
        make("li", "", ...event.words.map(([text, team]) => make("span", team, text))),
      ),
    );
  }
}

/** Between the players and the enemies near them. */
function centreOfFight({ agents }: Frame): Vector3 | undefined {
  const mean = (group: Agent[]) =>
    group.reduce((sum, agent) => sum.add(agent.position), new Vector3()).divideScalar(group.length);
  const all = [...agents.values()];
  const players = all.filter((agent) => agent.status.team === "players");
  if (players.length === 0) return undefined;
  const centre = mean(players);
  const near = all.filter(
    (agent) => agent.status.team !== "players" && centre.distanceTo(agent.position) < 25,
  );
  return near.length ? centre.lerp(mean(near), 0.45) : centre;
}
