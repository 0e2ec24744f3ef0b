import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  OctahedronGeometry,
  RingGeometry,
} from "three";

import { Batch, Lines } from "./batch";

/** All that moving things are drawn with. Each shape is 1 m across, about its centre. */
export class Shapes {
  readonly capsule;
  readonly box;
  readonly cylinder;
  readonly ball;
  readonly gem;
  readonly flame;
  readonly glow;
  readonly ring;
  readonly disc;
  readonly lines;
  private readonly batches: Batch[] = [];

  constructor(parent: Object3D) {
    const lit = new MeshLambertMaterial();
    const bright = new MeshBasicMaterial();
    const faint = new MeshBasicMaterial({ transparent: true, opacity: 0.35, depthWrite: false });
    const batch = (geometry: BufferGeometry, material: Material) => {
      const made = new Batch(parent, geometry, material);
      this.batches.push(made);
      return made;
    };
    const lying = (geometry: BufferGeometry) => geometry.rotateX(-Math.PI / 2);
    this.capsule = batch(new CapsuleGeometry(0.5, 1, 3, 10).scale(1, 0.5, 1), lit);
    this.box = batch(new BoxGeometry(), lit);
    this.cylinder = batch(new CylinderGeometry(0.5, 0.5, 1, 12), lit);
    this.ball = batch(new IcosahedronGeometry(0.5, 1), lit);
    this.gem = batch(new OctahedronGeometry(0.5), bright);
    this.flame = batch(new ConeGeometry(0.5, 1, 6), bright);
    this.glow = batch(new IcosahedronGeometry(0.5, 1), faint);
    this.ring = batch(lying(new RingGeometry(0.43, 0.5, 28)), bright);
    this.disc = batch(lying(new CircleGeometry(0.5, 24)), faint);
    this.lines = new Lines(parent);
  }

  clear(): void {
    for (const batch of this.batches) batch.clear();
  }
}
