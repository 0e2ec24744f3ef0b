import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Scene as World,
  Vector3,
  WebGLRenderer,
} from "three";

import { Camera } from "./camera";
import { byId, setText } from "./dom";
import { colours, raised } from "./draw/batch";
import { drawFixtures, drawZones } from "./draw/fixtures";
import { Level } from "./draw/level";
import { drawOverlays } from "./draw/overlays";
import { Shapes } from "./draw/shapes";
import { Shots } from "./draw/shots";
import { drawAgent, drawEffects, drawGoal, drawRoute, drawThings } from "./draw/things";
import { Follower } from "./follow";
import { Definitions, Frame } from "./frame";
import { Input } from "./input";
import { withKeys } from "./keys";
import type { Options } from "./options";
import { entityNear, Inspector } from "./panels/inspector";
import { Labels } from "./panels/labels";
import { Markers } from "./panels/markers";
import { Scoreboard } from "./panels/scoreboard";
import { Settings } from "./panels/settings";
import { Signs } from "./panels/signs";
import { Story } from "./panels/story";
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
  readonly settings: Settings;
  readonly follower = new Follower(this.camera);
  readonly inspector = new Inspector((id) => this.follower.follow(id));
  fieldOfView = 45;
  frame?: Frame;
  private scene?: Scene;
  private definitions = new Definitions();
  private readonly renderer: WebGLRenderer;
  private readonly world = new World();
  private readonly level = new Level(this.world);
  private readonly shapes = new Shapes(this.world);
  private readonly shots = new Shots(this.world);
  private readonly labels = new Labels();
  private readonly signs = new Signs();
  private readonly markers = new Markers();
  private readonly story = new Story(this);
  private readonly scoreboard = new Scoreboard();

  constructor(readonly options: Options) {
    const canvas = byId<HTMLCanvasElement>("world");
    this.input = new Input(canvas, options.values.keys);
    this.settings = new Settings(options);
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

  withKeys(text: string): string {
    return withKeys(text, this.options.values.keys);
  }

  /** Shows a text that may name keys. */
  say(target: HTMLElement | string, text: string): void {
    setText(target, this.withKeys(text));
  }

  entityUnder(pixel: { x: number; y: number }): number {
    return this.frame ? entityNear(this.frame, this.camera, pixel) : 0;
  }

  /** On the level, or else a little way beyond the camera's focus. */
  placeUnder(pixel: { x: number; y: number }): Vector3 {
    const caster = this.camera.rayThrough(pixel);
    return this.level.hitBy(caster) ?? caster.ray.at(this.camera.distance + 20, new Vector3());
  }

  /** The controls of someone who only watches. */
  spectate(seconds: number): void {
    const { camera, input, follower } = this;
    camera.orbit(input);
    if (camera.fly(input, seconds)) follower.follow(undefined);
    if (input.tapped("camera")) follower.follow("fight");
    if (input.clicked && input.cursor) this.inspector.selected = this.entityUnder(input.cursor);
  }

  take(reply: Reply): Frame | undefined {
    this.settings.show();
    if (reply.scene) {
      this.scene = reply.scene;
      this.definitions = new Definitions(reply.scene.definitions);
      this.level.load(reply);
    }
    // The last picture is dimmed, so that it is not taken for the present.
    document.body.classList.toggle("stale", !reply.view);
    if (!reply.view) return undefined;
    const frame = new Frame(reply, reply.view, this.definitions, this.scene?.key);
    const start = this.scene?.start;
    this.follower.update(frame, start ? new Vector3(...start) : this.level.centre);
    this.frame = frame;
    this.recent.note(frame);
    return frame;
  }

  draw(frame: Frame): void {
    const { camera, shapes, recent, renderer } = this;
    const { overlays } = this.options.values;
    camera.place(this.fieldOfView);
    const firstPerson = camera.distance === 0;
    const unseen = firstPerson ? frame.own : undefined;
    const drawn = (agent: Agent) => agent.id !== unseen;

    this.story.show(frame);
    this.scoreboard.show(frame, frame.ended || this.input.holds("scores"));

    shapes.clear();
    for (const agent of frame.agents.values())
      if (drawn(agent)) drawAgent(shapes, frame, agent, recent);
    drawThings(shapes, frame, unseen);
    drawGoal(shapes, frame);
    if (this.options.values.show_route) drawRoute(shapes, frame.reply.play?.route ?? []);
    drawEffects(shapes, frame, recent);
    drawOverlays(shapes, frame, overlays);
    if (this.scene) {
      drawFixtures(shapes, this.scene, frame);
      drawZones(shapes, this.scene, overlays.navmesh);
      this.signs.show(frame, this.scene, camera);
    }
    const selected = this.inspector.show(frame);
    if (selected) shapes.ring.add(raised(selected, 0.1), 2.2, colours.white);
    shapes.lines.flush();
    this.shots.draw(frame, Math.max(0.025, camera.distance / 400));
    this.level.show(camera, overlays.navmesh);
    this.labels.show(frame, camera, recent, overlays.meters, drawn);
    this.markers.show(frame, camera, recent);

    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.floor(innerWidth * ratio), Math.floor(innerHeight * ratio)];
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);
    renderer.render(this.world, camera.lens);
    const { count, serverCount } = this.shots;
    const servers = overlays.server_shots && frame.reply.play ? ` (server ${serverCount})` : "";
    setText("drawn", `${count} projectiles${servers} · ${renderer.info.render.calls} draw calls`);
  }
}
