import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Raycaster,
  ShaderMaterial,
  Vector3,
  Vector4,
} from "three";

import type { Camera } from "../camera";
import type { Reply } from "../protocol";

const vertexShader = `
varying vec3 place;
void main() {
  place = position;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

// Floors are dark and ruled every 2 m, so that what moves stands out and distances can be read.
const fragmentShader = `
uniform vec4 cut;
varying vec3 place;
void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec2 rule = abs(fract(place.xz / 2.0 - 0.5) - 0.5) / max(fwidth(place.xz / 2.0), 1e-5);
  if (place.y > cut.y && distance(place.xz, cut.xz) < cut.w) discard;
  vec3 ground = vec3(0.15, 0.18, 0.23) + 0.07 * clamp(place.y - cut.y + 3.5, -1.0, 4.0)
    + 0.035 * (1.0 - min(min(rule.x, rule.y), 1.0));
  vec3 wall = vec3(0.3, 0.34, 0.42) * (1.0 + 0.16 * normal.x - 0.07 * normal.z)
    * (0.85 + 0.13 * clamp(place.y - cut.y + 3.5, -1.0, 4.0));
  gl_FragColor = vec4(mix(wall, ground, smoothstep(0.3, 0.8, abs(normal.y))), 1.0);
}`;

function geometryOf(vertices: ArrayBuffer): BufferGeometry {
  const positions = new BufferAttribute(new Float32Array(vertices), 3);
  return new BufferGeometry().setAttribute("position", positions);
}

/** The level's triangles and its navmesh. */
export class Level {
  readonly centre = new Vector3();
  /** What is above its y, and within w of it, is cut away. */
  private readonly cut = new Vector4();
  private readonly solid = new Mesh(
    new BufferGeometry(),
    new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { cut: { value: this.cut } },
      side: DoubleSide,
    }),
  );
  private readonly navFaces = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({
      color: 0x2fd0b0,
      transparent: true,
      opacity: 0.14,
      depthWrite: false,
      side: DoubleSide,
    }),
  );
  private readonly navEdges = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 0x237a70 }),
  );
  private readonly navmesh = new Group().add(this.navFaces, this.navEdges);

  constructor(parent: Object3D) {
    this.navmesh.position.y = 0.03;
    parent.add(this.solid, this.navmesh);
  }

  load(reply: Reply): void {
    for (const part of [this.solid, this.navFaces, this.navEdges]) part.geometry.dispose();
    const geometry = geometryOf(reply.array("vertices"));
    geometry.setIndex(new BufferAttribute(new Uint32Array(reply.array("triangles")), 1));
    geometry.computeBoundingBox();
    geometry.boundingBox?.getCenter(this.centre);
    this.solid.geometry = geometry;
    this.navFaces.geometry = geometryOf(reply.array("nav_faces"));
    this.navEdges.geometry = geometryOf(reply.array("nav_edges"));
  }

  /** Gives the first place on the ray that is not cut away. */
  hitBy(caster: Raycaster): Vector3 | undefined {
    const { x, y, z, w } = this.cut;
    const isShown = ({ point }: { point: Vector3 }) =>
      point.y <= y || Math.hypot(point.x - x, point.z - z) >= w;
    return caster.intersectObject(this.solid).find(isShown)?.point;
  }

  /** Lifts any roof off what the camera looks down on. */
  show(camera: Camera, navmesh: boolean): void {
    const { x, y, z } = camera.focus;
    this.cut.set(x, y + 2, z, camera.pitch < -10 ? camera.distance / 2 : 0);
    this.navmesh.visible = navmesh;
  }
}
