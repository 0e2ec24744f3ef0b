import { IcosahedronGeometry, MeshBasicMaterial, type Object3D, Quaternion, Vector3 } from "three";

import type { Frame } from "../frame";
import { Batch, colours } from "./batch";

const floatsInAShot = 8;
const serverCopy = 3;
const forward = new Vector3(0, 0, 1);
/** Cool for players' shots and hot for enemies', with a shade for each type. */
const friendly = [0x8fe9ff, 0xb8ffe6, 0x9cc4ff];
const hostile = [0xff7a6b, 0xff6bd5, 0xffa6a0, 0xe58cff];

/** Projectiles, in one draw call for each type. */
export class Shots {
  count = 0;
  serverCount = 0;
  private readonly geometry = new IcosahedronGeometry(1, 0);
  private readonly material = new MeshBasicMaterial();
  private readonly byType = new Map<number, Batch>();

  constructor(private readonly parent: Object3D) {}

  /** A shot is drawn no thinner than `leastRadius`, so that it shows from afar. */
  draw(frame: Frame, leastRadius: number): void {
    for (const batch of this.byType.values()) batch.clear();
    const floats = new Float32Array(frame.reply.array("shots"));
    const [at, way, size, turn] = [new Vector3(), new Vector3(), new Vector3(), new Quaternion()];
    this.serverCount = 0;
    for (let index = 0; index < floats.length; index += floatsInAShot) {
      const [type, team] = [floats[index + 6] ?? 0, floats[index + 7] ?? 0];
      const radius = Math.max(frame.definitions.projectileRadii[type] ?? 0, leastRadius);
      const streak = Math.min(way.fromArray(floats, index + 3).length(), 1.2);
      turn.setFromUnitVectors(forward, streak > 0 ? way.normalize() : forward);
      at.fromArray(floats, index).addScaledVector(way, -streak);
      const shades = team === 0 ? friendly : hostile;
      const shade = team === serverCopy ? undefined : shades[type % shades.length];
      if (team === serverCopy) this.serverCount += 1;
      size.set(radius, radius, radius + streak);
      this.batchFor(type).add(at, size, shade ?? colours.white, turn);
    }
    this.count = floats.length / floatsInAShot - this.serverCount;
  }

  private batchFor(type: number): Batch {
    const batch = this.byType.get(type) ?? new Batch(this.parent, this.geometry, this.material);
    this.byType.set(type, batch);
    return batch;
  }
}
