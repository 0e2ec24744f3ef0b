import { byId, setText } from "../dom";
import type { Frame } from "../frame";
import { Transport } from "../panels/transport";
import type { Reply } from "../protocol";
import type { Stage, Use } from "../stage";

export class PreviewUse implements Use {
  private readonly transport = new Transport();
  private restart = false;

  constructor(private readonly stage: Stage) {
    byId("back").hidden = true;
    byId("restart").hidden = false;
    byId("restart").onclick = () => (this.restart = true);
    stage.follower.follow(undefined);
    stage.camera.yaw = 90;
    stage.camera.focus.y = 1.5;
    stage.settings.offerOverlays([
      "navmesh",
      "paths",
      "sight",
      "meters",
      "tickets",
      "formations",
      "fire",
    ]);
  }

  request(seconds: number): object {
    const { camera, input, frame, inspector } = this.stage;
    camera.orbit(input);
    const pixel = input.clicked ? input.cursor : undefined;
    if (pixel) inspector.selected = this.stage.entityUnder(pixel);
    const target = pixel && !inspector.selected && camera.groundUnder(pixel);
    const { x, z } = camera.level(input.axis("left", "right"), input.axis("back", "forward"));
    const { restart } = this;
    this.restart = false;
    return {
      ticks: this.transport.ticksDue(input, seconds, frame?.tickRate ?? 60),
      controls: { x, z },
      target: target ? { x: target.x, z: target.z } : undefined,
      restart,
    };
  }

  take({ preview }: Reply, frame?: Frame): void {
    if (!preview || !frame) return;
    setText("title", preview.subject);
    const source = preview.folder
      ? `Version ${preview.version}. Save a file in ${preview.folder} to see the change.`
      : "From the built-in game. To edit it, run 'sortie pack new DIR', and give --pack DIR.";
    setText("note", `${preview.note} ${source}`.trim());
    setText(
      "warning",
      preview.script_error && `A script failed on this bare floor: ${preview.script_error}`,
    );
    this.stage.say(
      "help",
      "[Forward][Left][Back][Right] or a click on the floor moves the target · click anyone to ask why · " +
        "drag turns · wheel zooms · Space pauses",
    );
    this.transport.show(frame.tick, frame.tick / preview.tick_rate);
  }
}
