export function createCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no 2D canvas");
  return context;
}

export const hasCanvas = () => typeof OffscreenCanvas !== "undefined";

export async function loadImage(url: string): Promise<HTMLImageElement> {
  if (typeof Image === "undefined") throw new Error("only a page can decode pictures");
  const image = new Image();
  image.crossOrigin = "anonymous";
  image.src = url;
  await image.decode().catch(() => {
    throw new Error("it is missing, is not a picture, or is on a site that does not allow CORS");
  });
  return image;
}
