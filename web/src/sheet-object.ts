// One sheet as three.js objects: its two faces, and the yarns that cross its holes.
import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DynamicDrawUsage,
  FrontSide,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  type Side,
  SRGBColorSpace,
} from "three";
import type { SheetId, World } from "./world.ts";

const faceOf = (side: Side) =>
  new Mesh(
    new BufferGeometry(),
    new MeshStandardMaterial({ side, roughness: 0.85, alphaTest: 0.5 }),
  );

export class SheetObject extends Group {
  readonly front = faceOf(FrontSide);
  readonly back = faceOf(BackSide);
  readonly yarns = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 0xd8d2c4 }),
  );
  readonly #sheet: SheetId;
  readonly #revisions = { front: 0n, back: 0n };
  #topology = 0n;

  constructor(sheet: SheetId) {
    super();
    this.#sheet = sheet;
    this.add(this.front, this.back, this.yarns);
    this.front.castShadow = this.back.castShadow = true;
  }

  follow(world: World): void {
    this.#followShape(world);
    this.#followPicture(world, "front");
    this.#followPicture(world, "back");
  }

  release(): void {
    for (const { geometry, material } of [this.front, this.back, this.yarns]) {
      geometry.dispose();
      material.map?.dispose();
      material.dispose();
    }
    this.removeFromParent();
  }

  #followShape(world: World): void {
    const mesh = world.mesh(this.#sheet);
    const moving = { position: mesh.positions, normal: mesh.normals };
    if (mesh.topology !== this.#topology) {
      this.#topology = mesh.topology;
      const [surface, yarns] = [new BufferGeometry(), new BufferGeometry()];
      for (const [name, { length }] of Object.entries(moving)) {
        const attribute = new BufferAttribute(new Float32Array(length), 3);
        surface.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
      }
      surface.setAttribute("uv", new BufferAttribute(mesh.uvs.slice(), 2));
      surface.setIndex(new BufferAttribute(mesh.indices.slice(), 1));
      yarns.setAttribute("position", surface.getAttribute("position"));
      yarns.setIndex(new BufferAttribute(mesh.lines.slice(), 1));
      this.front.geometry.dispose();
      this.yarns.geometry.dispose();
      this.front.geometry = this.back.geometry = surface;
      this.yarns.geometry = yarns;
      this.yarns.visible = mesh.lines.length > 0;
    }
    for (const [name, numbers] of Object.entries(moving)) {
      const attribute = this.front.geometry.getAttribute(name);
      attribute.array.set(numbers);
      attribute.needsUpdate = true;
    }
    for (const { geometry } of [this.front, this.yarns]) {
      geometry.boundingSphere = geometry.boundingBox = null; // three.js finds them again on demand
    }
  }

  #followPicture(world: World, face: "front" | "back"): void {
    const { pixels, width, height, revision } = world.picture(this.#sheet, face);
    if (revision === this.#revisions[face]) return;
    this.#revisions[face] = revision;
    const { material } = this[face];
    const old = material.map as DataTexture | null;
    if (old?.width === width && old.height === height) {
      old.image.data?.set(pixels);
      old.needsUpdate = true;
      return;
    }
    const map = new DataTexture(new Uint8Array(pixels), width, height);
    map.colorSpace = SRGBColorSpace;
    map.magFilter = LinearFilter;
    map.minFilter = LinearMipmapLinearFilter;
    map.generateMipmaps = true;
    map.anisotropy = 8;
    // Rows run from the top, and the back's picture is upright as seen from behind.
    map.repeat.set(face === "front" ? 1 : -1, -1);
    map.offset.set(face === "front" ? 0 : 1, 1);
    map.needsUpdate = true;
    old?.dispose();
    material.map = map;
    material.needsUpdate = true;
  }
}
