// Sheets as plain arrays, for a host that draws them itself.
import type { tt_cover, tt_vec2 } from "../generated/api.ts";

/** A sheet's place in the scene, or in its field. */
export type SheetId = number | { field: number };

/** The arrays lie in the engine's memory: use or copy them before the next call. */
export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
  /** Pairs of vertices, for yarns that cross a hole. */
  lines: Uint32Array;
  /** Changes whenever anything but positions and normals does. */
  topology: bigint;
}

/** Four bytes a pixel, in rows from the top. It lies in the engine's memory, as a mesh does. */
export interface Picture {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
  revision: bigint;
}

export interface FaceMaps {
  /** sRGB. Alpha means what `Maps.cover` says. */
  color: Picture;
  /** It repeats, and is read at offset + scale * (where the colour is read). */
  normal?: Picture & { offset: tt_vec2; scale: tt_vec2 };
  roughness: number;
}

export interface Maps {
  front: FaceMaps;
  back: FaceMaps;
  /** Alpha is to be ignored, is a cut-out, or is opacity. */
  cover: tt_cover;
}
