import { setText } from "./dom";
import { learnLayout } from "./keys";
import { Link, LinkLost } from "./link";
import { Options } from "./options";
import { Stage } from "./stage";
import { PlayUse } from "./uses/play";
import { PreviewUse } from "./uses/preview";
import { ReplayUse } from "./uses/replay";

/** Time beyond this, as in a hidden tab, is let go. */
const longestFrameSeconds = 0.5;

async function run(): Promise<void> {
  learnLayout();
  const link = new Link();
  const hello = await link.ask({ hello: true });
  const options = new Options();
  await options.sync(link);
  const stage = new Stage(options);
  const use = new { replay: ReplayUse, play: PlayUse, preview: PreviewUse }[hello.use ?? "replay"](
    stage,
  );

  for (let before = performance.now(); ; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    const seconds = Math.min((now - before) / 1000, longestFrameSeconds);
    before = now;

    await options.sync(link);
    const request = { ...use.request(seconds), ...stage.request() };
    stage.input.endFrame();
    const reply = await link.ask(request);
    setText("error", reply.error ?? options.fault);
    const frame = stage.take(reply);
    use.take(reply, frame);
    if (frame) stage.draw(frame);
  }
}

run().catch(async (error: unknown) => {
  document.body.classList.add("stale");
  document.exitPointerLock();
  setText("error", error instanceof Error ? error.message : `${error}`);
  if (!(error instanceof LinkLost)) return;
  await Link.untilServed();
  location.reload();
});
