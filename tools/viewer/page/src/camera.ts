import { MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";

import type { Input } from "./input";
import type { Point } from "./protocol";

/** As the simulation has it: yaw 0 is along +Z, and 90 along +X. */
export function direction(yaw: number, pitch = 0): Vector3 {
  const [around, above] = [MathUtils.degToRad(yaw), MathUtils.degToRad(pitch)];
  const level = Math.cos(above);
  return new Vector3(Math.sin(around) * level, Math.sin(above), Math.cos(around) * level);
}

/** It looks at a focus from some distance; from none, in the first person. */
export class Camera {
  readonly lens = new PerspectiveCamera(45, 1, 0.1, 4000);
  readonly focus = new Vector3();
  yaw = 20;
  pitch = -58;
  distance = 35;

  /** A level direction on the screen, in the world's axes. */
  level(right: number, up: number): Vector3 {
    return direction(this.yaw)
      .multiplyScalar(up)
      .addScaledVector(direction(this.yaw - 90), right);
  }

  turn(yaw: number, pitch: number): void {
    this.yaw = (this.yaw + yaw) % 360;
    this.pitch = MathUtils.clamp(this.pitch + pitch, -89, 89);
  }

  zoom(input: Input): void {
    this.distance = MathUtils.clamp(this.distance * Math.exp(input.wheel / 800), 2, 1500);
  }

  orbit(input: Input): void {
    if (input.dragging) this.turn(-input.motion.x / 4, -input.motion.y / 4);
    // Any higher, and it would look up from under the floor.
    this.pitch = Math.min(this.pitch, -2);
    this.zoom(input);
  }

  /** Gives whether it moved. */
  fly(input: Input, seconds: number): boolean {
    const push = this.level(input.axis("left", "right"), input.axis("back", "forward"));
    push.y = input.axis("dash", "use");
    this.focus.addScaledVector(push, seconds * Math.max(this.distance, 10));
    return push.lengthSq() > 0;
  }

  place(fieldOfView: number): void {
    const { lens } = this;
    const ahead = direction(this.yaw, this.pitch);
    lens.position.copy(this.focus).addScaledVector(ahead, -this.distance);
    lens.lookAt(ahead.add(lens.position));
    lens.fov = fieldOfView;
    lens.aspect = innerWidth / innerHeight;
    lens.near = Math.max(0.1, this.distance / 20);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }

  /** In pixels. Nothing if it is behind the lens. */
  onScreen(point: Point, above = 0): Vector2 | undefined {
    const seen = new Vector3(point.x, point.y + above, point.z).project(this.lens);
    if (Math.abs(seen.z) > 1) return undefined;
    return new Vector2(((1 + seen.x) * innerWidth) / 2, ((1 - seen.y) * innerHeight) / 2);
  }

  /** As onScreen, but what is behind the lens is far off the screen, on the side to turn to. */
  towards(point: Point, above: number): Vector2 {
    const { x, y, z } = new Vector3(point.x, point.y + above, point.z).applyMatrix4(
      this.lens.matrixWorldInverse,
    );
    return this.onScreen(point, above) ?? new Vector2(x, Math.abs(z) + 0.01 - y).setLength(1e5);
  }

  rayThrough(pixel: { x: number; y: number }): Raycaster {
    const caster = new Raycaster();
    const seen = new Vector2((2 * pixel.x) / innerWidth - 1, 1 - (2 * pixel.y) / innerHeight);
    caster.setFromCamera(seen, this.lens);
    return caster;
  }

  groundUnder(pixel: { x: number; y: number }): Vector3 | null {
    return this.rayThrough(pixel).ray.intersectPlane(
      new Plane(new Vector3(0, 1, 0)),
      new Vector3(),
    );
  }
}
