import { setText } from "./dom";
import { Link } from "./link";
import { Options } from "./options";
import { Stage } from "./stage";
import { PlayUse } from "./uses/play";
import { PreviewUse } from "./uses/preview";
import { ReplayUse } from "./uses/replay";

/** Time beyond this, as in a hidden tab, is let go. */
const longestFrameSeconds = 0.5;

async function run(): Promise<void> {
  const link = new Link();
  const hello = await link.ask({ hello: true });
  const options = new Options(hello.options ?? "");
  const stage = new Stage(options);
  const use = new { replay: ReplayUse, play: PlayUse, preview: PreviewUse }[hello.use ?? "replay"](
    stage,
  );
  let optionsError = hello.error;

  for (let before = performance.now(); ; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    const seconds = Math.min((now - before) / 1000, longestFrameSeconds);
    before = now;

    const changed = options.takeChange();
    if (changed) optionsError = (await link.ask({ options: changed })).error;
    const request = { ...use.request(seconds), ...stage.request() };
    stage.input.endFrame();
    const reply = await link.ask(request);
    setText("error", reply.error ?? optionsError ?? "");
    const frame = stage.take(reply);
    use.take(reply, frame);
    if (frame) stage.draw(frame);
  }
}

run().catch((error: unknown) =>
  setText("error", error instanceof Error ? error.message : `${error}`),
);
