export type {
  Api,
  tt_camera as Camera,
  tt_event as SheetEvent,
  tt_gesture as Gesture,
  tt_hit as Hit,
  tt_phase as Phase,
  tt_ray as Ray,
  tt_sheet_info as SheetInfo,
  tt_show as Show,
  tt_vec2 as Vec2,
  tt_vec3 as Vec3,
  tt_world_info as WorldInfo,
} from "../generated/api.ts";
export type { FieldFile } from "../generated/field.ts";
export type { PaperFile } from "../generated/paper.ts";
export type { StageFile } from "../generated/stage.ts";
export type { SceneFile } from "../generated/tatter.ts";
export type * from "./arrays.ts";
export { type Engine, loadEngine } from "./engine/engine.ts";
export { type ErrorCode, TatterError } from "./error.ts";
export type { FaceOptions, FaceSource } from "./faces.ts";
export * from "./files.ts";
export { Player, type PlayerEvents, type PlayerOptions } from "./player/player.ts";
export type { Format, Preset, Settings, Source, SourceOptions } from "./source.ts";
export { requiredLimits, Tatter } from "./tatter.ts";
export * from "./world.ts";
