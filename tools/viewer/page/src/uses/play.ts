import { byId, setText } from "../dom";
import type { Definitions, Frame } from "../frame";
import type { PackAction } from "../keys";
import { linkBanner, matchBanner, showBanner } from "../panels/banner";
import { Chat } from "../panels/chat";
import { aimedMessages, Choices } from "../panels/choices";
import { Hud } from "../panels/hud";
import { Pilot } from "../pilot";
import { noSeat, type PlayState, type Reply, type Self } from "../protocol";
import type { Stage, Use } from "../stage";

const overhead = { pitch: -58, distance: 32 };

function titleOf({ state, seat, server }: PlayState): string {
  if (state === "playing") return `${seat === noSeat ? "Watching" : "Playing on"} ${server}`;
  return `${state === "closed" ? "Not connected to" : "Joining"} ${server}`;
}

export class PlayUse implements Use {
  private readonly page = crypto.randomUUID();
  private readonly pilot: Pilot;
  private readonly hud: Hud;
  private readonly chat: Chat;
  private readonly choices: Choices;
  private self?: Self;
  private seated = true;
  private definitions?: Definitions;
  /** These go with the next request only. */
  private once: object = { take_controls: true };

  constructor(private readonly stage: Stage) {
    const { options, settings, camera, input } = stage;
    this.pilot = new Pilot(stage);
    this.hud = new Hud(stage);
    this.chat = new Chat(stage);
    this.choices = new Choices(stage);
    settings.offerOverlays(["navmesh", "meters", "fire", "server_shots"]);
    settings.offerPlayOptions();
    Object.assign(camera, overhead, { yaw: 90 });
    input.canvas.addEventListener("click", () => {
      // A browser may refuse for a moment after Escape; the next click asks again.
      if (this.self && options.values.first_person)
        Promise.resolve(input.canvas.requestPointerLock()).catch(() => undefined);
    });
  }

  request(seconds: number): object {
    const { stage, self, once } = this;
    const { camera, input, options } = stage;
    this.once = {};
    // One who has fallen still holds the keys that they walked with, so they do not fly.
    if (!self && this.seated) camera.orbit(input);
    else if (!self) stage.spectate(seconds);
    const middle = { x: innerWidth / 2, y: innerHeight / 2 };
    return {
      ...once,
      page: this.page,
      controls: self ? this.pilot.controls(self, seconds) : this.pilot.idle(),
      latency: options.latency,
      heard: this.chat.heard,
      say: this.chat.takeUnsent(),
      send: this.choices.takeUnsent(camera.distance === 0 ? middle : (input.cursor ?? middle)),
    };
  }

  take({ play }: Reply, frame?: Frame): void {
    if (!play) return;
    const { stage } = this;
    setText("title", titleOf(play));
    const drive = () => (this.once = { take_controls: true });
    const link = linkBanner(play, stage.frame, () => this.rejoin(play), drive);
    showBanner(link ?? (frame && matchBanner(frame, stage.recent.ownDeath)));
    if (link?.offer) document.exitPointerLock();
    this.hud.showLink(play);
    this.hud.show(frame);
    this.chat.show(play.lines, frame);
    if (!frame) return;

    if (frame.definitions !== this.definitions) {
      const { definitions } = frame;
      const buttons = [...definitions.buttons.keys()].map((name): PackAction => `button.${name}`);
      stage.options.setPackActions([...buttons, ...aimedMessages(definitions)]);
      this.definitions = definitions;
    }
    this.choices.show(frame);
    this.seated = play.seat !== noSeat;
    this.placeCamera(play.self ?? undefined);
    this.showHelp(frame);
  }

  private rejoin({ wants_password }: PlayState): void {
    const field = byId<HTMLInputElement>("password");
    this.once = {
      rejoin: true,
      take_controls: true,
      password: wants_password ? field.value : undefined,
    };
    field.value = "";
  }

  private placeCamera(self?: Self): void {
    const { stage } = this;
    const { camera, options, input, follower } = stage;
    if (!self && this.self) {
      input.endDrag();
      follower.follow("fight");
    }
    this.self = self;
    // Seen from above, being down does not look like a frozen game, and help can be seen coming.
    const firstPerson = !!self && !self.downed && options.values.first_person;
    if (firstPerson !== (camera.distance === 0))
      Object.assign(camera, firstPerson ? { pitch: 0, distance: 0 } : overhead);
    if (!options.values.first_person && document.pointerLockElement) document.exitPointerLock();
    byId("crosshair").hidden = !firstPerson;
    byId("capture").hidden = !firstPerson || !!document.pointerLockElement;
    input.canvas.style.cursor = self ? "crosshair" : "";
    stage.fieldOfView = firstPerson ? options.values.field_of_view / (self.scoped ? 2 : 1) : 45;
    if (!self) return;
    follower.follow(undefined);
    camera.focus.fromArray(self.eye);
    if (!firstPerson) camera.pitch = overhead.pitch;
  }

  private showHelp({ definitions }: Frame): void {
    const playing =
      "[Forward][Left][Back][Right] move · [Fire] fires · [Jump] jumps · [Dash] dashes · [Use] uses · [Camera] changes view";
    const flying =
      "Click anyone · [Forward][Left][Back][Right] fly · [Camera] follows the fight · ";
    const watching = `${this.seated ? "" : flying}drag turns · wheel zooms`;
    const chat = definitions.chat ? ` · [Chat] chat${this.seated ? "" : " with spectators"}` : "";
    this.stage.say("help", `${this.self ? playing : watching} · [Scores] scores${chat}`);
  }
}
