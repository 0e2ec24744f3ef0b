import {
  BufferAttribute,
  BufferGeometry,
  Color,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";

import type { Point } from "../protocol";

export const colours = {
  players: 0x3fb6ff,
  own: 0xa5f0ff,
  enemies: 0xff5d5d,
  world: 0xb0b8c4,
  warning: 0xffe14d,
  fire: 0xff9524,
  good: 0x5fe3a1,
  white: 0xffffff,
};

const upright = new Quaternion();
const matrix = new Matrix4();
const place = new Vector3();
const scale = new Vector3();
const colour = new Color();

/** Any number of one shape, in one draw call. It is filled anew for each frame. */
export class Batch {
  private mesh: InstancedMesh;

  constructor(
    private readonly parent: Object3D,
    private readonly geometry: BufferGeometry,
    private readonly material: Material,
  ) {
    this.mesh = this.makeMesh(64);
  }

  clear(): void {
    this.mesh.count = 0;
    this.mesh.visible = false;
  }

  add(at: Point, size: Point | number, hex: number, turn = upright): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh } = this;
    if (typeof size === "number") scale.setScalar(size);
    else scale.copy(size);
    mesh.setMatrixAt(mesh.count, matrix.compose(place.copy(at), turn, scale));
    mesh.setColorAt(mesh.count, colour.setHex(hex));
    if (mesh.count === 0) {
      mesh.visible = mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
    mesh.count += 1;
  }

  private makeMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, this.material, capacity);
    mesh.setColorAt(0, colour);
    mesh.count = 0;
    mesh.frustumCulled = false;
    this.parent.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.makeMesh(2 * old.count);
    this.mesh.count = old.count;
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
    old.removeFromParent().dispose();
  }
}

/** Coloured lines that show through walls, in one draw call. */
export class Lines {
  private positions: number[] = [];
  private tints: number[] = [];
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
  );

  constructor(parent: Object3D) {
    this.lines.frustumCulled = false;
    parent.add(this.lines);
  }

  /** Through each point in turn, raised by `above`. */
  add(points: Point[], hex: number, above = 0.15): void {
    const { r, g, b } = colour.setHex(hex);
    points.slice(1).forEach((to, index) => {
      const from = points[index] ?? to;
      this.positions.push(from.x, from.y + above, from.z, to.x, to.y + above, to.z);
      this.tints.push(r, g, b, r, g, b);
    });
  }

  /** Shows those added since the last call. */
  flush(): void {
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(this.positions), 3))
      .setAttribute("color", new BufferAttribute(new Float32Array(this.tints), 3));
    this.lines.visible = this.positions.length > 0;
    this.positions = [];
    this.tints = [];
  }
}

export function raised(point: Point, by: number): Vector3 {
  return new Vector3(point.x, point.y + by, point.z);
}

export function facing(way: Point): Quaternion {
  return new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), place.copy(way).normalize());
}
