// What the React components and the React Three Fiber mesh have in common.
import { useEffect, useEffectEvent, useRef } from "react";
import type { tt_event } from "../generated/api.ts";
import type { PaperFile } from "../generated/paper.ts";
import { asError, type TatterError } from "./error.ts";
import type { FaceSource } from "./faces.ts";
import type { PaceOptions } from "./player/pace.ts";
import type { Format, Settings, SourceOptions } from "./source.ts";
import type { World } from "./world.ts";

export interface CommonProps extends PaceOptions {
  /** A preset that the other props are merged over. */
  preset?: string;
  /** The URL of a file, in place of a preset and the file's props. `settings` still apply. */
  src?: string;
  settings?: Settings;
  /** Whether pointers reach the sheets. */
  interactive?: boolean;
  paused?: boolean;
  /** Pays out a strip. `physics.scroll` does the same. */
  scroll?: number;
  /** The front of the first sheet. */
  face?: FaceSource | null;
  onReady?: (world: World) => void;
  onEvent?: (event: tt_event) => void;
  onWarning?: (warning: string) => void;
  onError?: (error: TatterError) => void;
}

export type PaperProps = CommonProps & PaperFile;

export interface SceneProps {
  source: SourceOptions;
  scroll?: number;
}

/** Splits props into those above and the keys of a file. */
export function split<Rest extends object>(props: CommonProps & Rest) {
  const { preset, src, settings, interactive, paused, scroll, face, ...others } = props;
  const { budget, reducedMotion, onReady, onEvent, onWarning, onError, ...rest } = others;
  const common = { preset, src, settings, interactive, paused, scroll, face };
  return [
    { ...common, budget, reducedMotion, onReady, onEvent, onWarning, onError },
    rest,
  ] as const;
}

/** A strip's scroll is taken out of the file, so that it never reloads the scene. */
export function sceneOf(props: CommonProps, keys: object, format: Format): SceneProps {
  const { preset, src, settings } = props;
  let file = keys as PaperFile;
  let { scroll } = props;
  if (typeof file.physics === "object" && file.physics.type === "strip") {
    const { scroll: given, ...physics } = file.physics;
    scroll ??= given;
    file = { ...file, physics };
  }
  const bare = JSON.stringify(file) === "{}" && (src ?? preset) !== undefined;
  const source = bare
    ? { src: src ?? preset }
    : { src: src ?? preset, file: { [format]: 1, ...file }, format };
  return { source: { ...source, settings }, scroll };
}

interface Host {
  open(source: SourceOptions): Promise<void>;
  change(source: SourceOptions): Promise<void>;
  scroll(scroll: number): void;
}

/** Keeps a host in step with the props. Another preset starts afresh, and other changes carry on. */
export function useScene(
  host: Host | undefined,
  world: World | undefined,
  { source, scroll }: SceneProps,
  props: CommonProps,
  report: (error?: TatterError) => void,
): void {
  const fail = useEffectEvent((thrown: unknown) => report(asError(thrown)));
  const opened = useRef<{ host: Host; src: unknown }>(undefined);
  const text = JSON.stringify(source);
  useEffect(() => {
    if (!host) return;
    const next = JSON.parse(text) as SourceOptions;
    const same = opened.current?.host === host && opened.current.src === next.src;
    opened.current = { host, src: next.src };
    let current = true;
    host[same ? "change" : "open"](next).then(
      () => current && report(),
      (error: unknown) => {
        if (current) fail(error);
      },
    );
    return () => {
      current = false;
    };
  }, [host, text]);

  useEffect(() => {
    if (scroll !== undefined) host?.scroll(scroll);
  }, [host, scroll]);

  const { face } = props;
  useEffect(() => {
    if (!world || world.disposed || !face) return;
    world.setFace(face).catch(fail);
    return () => {
      if (!world.disposed) void world.setFace(null);
    };
  }, [world, face]);

  const onReady = useEffectEvent((ready: World) => props.onReady?.(ready));
  const onEvent = useEffectEvent((event: tt_event) => props.onEvent?.(event));
  const onWarning = useEffectEvent((warning: string) => props.onWarning?.(warning));
  useEffect(() => {
    if (!world || world.disposed) return;
    for (const warning of world.warnings) onWarning(warning);
    const stops = [world.on("event", onEvent), world.on("warning", onWarning)];
    onReady(world);
    return () => stops.forEach((stop) => stop());
  }, [world]);
}
