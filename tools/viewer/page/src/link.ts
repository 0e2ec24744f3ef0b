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

export class LinkLost extends Error {
  constructor() {
    super(
      "The program has stopped. Start it again, and this page will come back by itself.\n" +
        `If it then prints another address, give it --http-port ${location.port}.`,
    );
  }
}

/** The WebSocket to the program, which answers each request with one reply. */
export class Link {
  private readonly socket = new WebSocket(`ws://${location.host}/socket`);
  private readonly opened = new Promise((resolve) => (this.socket.onopen = resolve));
  private readonly closed = new LinkLost();
  private fail?: (cause: Error) => void;

  constructor() {
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () => this.fail?.(this.closed);
  }

  /** Waits until a program answers at the page's address. */
  static async untilServed(): Promise<void> {
    while (!(await new Link().ask({ hello: true }).catch(() => undefined)))
      await new Promise((resolve) => setTimeout(resolve, 1000));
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
