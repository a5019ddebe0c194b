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
  RepeatWrapping,
  type Side,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { FaceMaps, Maps, Picture, SheetId } from "./arrays.ts";
import { Look } from "./look.ts";
import type { World } from "./world.ts";

const faceOf = (side: Side) => new Mesh(new BufferGeometry(), new MeshStandardMaterial({ side }));

function textureOf({ pixels, width, height }: Picture, old: Texture | null): Texture {
  if (old instanceof DataTexture && old.width === width && old.height === height) {
    old.image.data?.set(pixels);
    old.needsUpdate = true;
    return old;
  }
  old?.dispose();
  const texture = new DataTexture(new Uint8Array(pixels), width, height);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 8;
  texture.needsUpdate = true;
  return texture;
}

function dress(material: MeshStandardMaterial, face: FaceMaps, cover: Maps["cover"]): void {
  // Rows run from the top, and the back's picture is upright as seen from behind.
  const [across, left] = material.side === FrontSide ? [1, 0] : [-1, 1];
  const map = textureOf(face.color, material.map);
  map.colorSpace = SRGBColorSpace;
  map.repeat.set(across, -1);
  map.offset.set(left, 1);
  if (face.normal) {
    const { offset, scale } = face.normal;
    const normal = (material.normalMap = textureOf(face.normal, material.normalMap));
    normal.wrapS = normal.wrapT = RepeatWrapping;
    normal.repeat.set(across * scale.x, -scale.y);
    normal.offset.set(offset.x + left * scale.x, offset.y + scale.y);
    material.normalScale.set(1, -1); // as for glTF, whose v runs down
  }
  const transparent = cover === "sheer";
  material.needsUpdate = map !== material.map || transparent !== material.transparent;
  const alphaTest = cover === "cut" ? 0.5 : 0;
  material.setValues({ map, transparent, alphaTest, roughness: face.roughness });
}

export class SheetObject extends Group {
  readonly front = faceOf(FrontSide);
  readonly back = faceOf(BackSide);
  readonly yarns = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 0xd8d2c4 }),
  );
  readonly #sheet: SheetId;
  readonly #look: Look;
  #topology = 0n;

  constructor(sheet: SheetId, texels: number) {
    super();
    this.#sheet = sheet;
    this.#look = new Look(sheet, texels);
    this.add(this.front, this.back, this.yarns);
    this.front.castShadow = this.back.castShadow = true;
  }

  follow(world: World): void {
    this.#followShape(world);
    const maps = this.#look.changedMaps(world);
    if (!maps) return;
    dress(this.front.material, maps.front, maps.cover);
    dress(this.back.material, maps.back, maps.cover);
  }

  release(): void {
    for (const { geometry, material } of [this.front, this.back, this.yarns]) {
      geometry.dispose();
      material.map?.dispose();
      if ("normalMap" in material) material.normalMap?.dispose();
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
}
