"use client";
// React components, whose props are the keys of a file.
import {
  type CSSProperties,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import type { FieldFile } from "../generated/field.ts";
import type { PaperFile } from "../generated/paper.ts";
import type { StageFile } from "../generated/stage.ts";
import type { SceneFile } from "../generated/tatter.ts";
import type { TatterError } from "./error.ts";
import { Player } from "./player/player.ts";
import { type CommonProps, sceneOf, split, useScene } from "./props.ts";
import type { Format } from "./source.ts";
import type { World } from "./world.ts";

export interface ViewProps extends CommonProps {
  ref?: Ref<Player | undefined>;
  className?: string;
  style?: CSSProperties;
  transparent?: boolean;
  pixelRatio?: number;
  /** Shown until there is a picture. */
  children?: ReactNode;
}

const cover: CSSProperties = { position: "absolute", inset: 0 };

function View({ props, format }: { props: ViewProps; format: Format }) {
  const { ref, className, style, transparent, pixelRatio, children, ...others } = props;
  const [common, keys] = split(others);
  const scene = sceneOf(common, keys, format);
  const container = useRef<HTMLDivElement>(null);
  const [player, setPlayer] = useState<Player>();
  const [world, setWorld] = useState<World>();
  const [error, setError] = useState<TatterError>();
  const report = useEffectEvent((failure?: TatterError) => {
    setError(failure);
    if (failure) common.onError?.(failure);
  });

  useEffect(() => {
    if (!container.current) return;
    const made = new Player(container.current);
    made.on("ready", setWorld);
    made.on("error", report);
    setPlayer(made);
    return () => made.dispose();
  }, []);
  useImperativeHandle(ref, () => player, [player]);

  const { interactive = format !== "paper", paused, budget, reducedMotion } = common;
  const wheel = scene.scroll === undefined;
  useEffect(() => {
    player?.configure({
      interactive,
      wheel,
      paused,
      budget,
      reducedMotion,
      transparent,
      pixelRatio,
    });
  }, [player, interactive, wheel, paused, budget, reducedMotion, transparent, pixelRatio]);
  useScene(player, world, scene, common, report);

  const shape = className || style?.height ? undefined : { aspectRatio: "16 / 10" };
  return (
    <div className={className} style={{ position: "relative", ...shape, ...style }}>
      <div ref={container} style={cover} />
      {!world && children}
      {error && !common.onError && (
        <p role="alert" style={{ ...cover, top: "auto", margin: 0, background: "Canvas" }}>
          {error.message}
        </p>
      )}
    </div>
  );
}

export const Paper = (props: ViewProps & PaperFile) => <View props={props} format="paper" />;
export const Field = (props: ViewProps & Partial<FieldFile>) => (
  <View props={props} format="field" />
);
export const Stage = (props: ViewProps & Partial<StageFile>) => (
  <View props={props} format="stage" />
);
/** Cloth, or several sheets: the keys of a .tatter file. */
export const Scene = (props: ViewProps & Partial<SceneFile>) => (
  <View props={props} format="tatter" />
);
