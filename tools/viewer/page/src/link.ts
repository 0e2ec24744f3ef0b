import type { Reply } from "./protocol";

function decode(message: ArrayBuffer): Reply {
  const length = new DataView(message).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length))) as Reply & {
    arrays?: Record<string, [number, number]>;
  };
  head.array = (name) => {
    const [offset, size] = head.arrays?.[name] ?? [0, 0];
    return message.slice(4 + length + offset, 4 + length + offset + size);
  };
  return head;
}

/** The WebSocket to the program, which answers each request with one reply. */
export class Link {
  private readonly socket = new WebSocket(`ws://${location.host}/socket`);
  private readonly opened = new Promise((resolve) => (this.socket.onopen = resolve));
  private readonly closed = new Error("The program has stopped. Start it again, and reload.");
  private fail?: (cause: Error) => void;

  constructor() {
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () => this.fail?.(this.closed);
  }

  /** Wait for one reply before asking for the next. */
  ask(request: object): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.socket.readyState > WebSocket.OPEN) reject(this.closed);
      this.fail = reject;
      this.socket.onmessage = (event: MessageEvent<ArrayBuffer>) => resolve(decode(event.data));
      void this.opened.then(() => this.socket.send(JSON.stringify(request)));
    });
  }
}
