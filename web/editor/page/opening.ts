// Takes the files that are dropped or chosen.
import type { Editor } from "../model/editor.ts";
import { checkSize, openFile, sceneAmong, sceneExtensions } from "../model/files.ts";
import type { Path } from "../model/json.ts";
import { pictureTypes } from "../model/pictures.ts";

/** A copy, since the file may change on its disk, and of a type that `tatter run` reads too. */
async function pictureOf(file: File): Promise<Blob> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(
      `${file.name}: it is not a PNG, JPEG or WebP picture, nor one of ${sceneExtensions.join(", ")}`,
    );
  });
  try {
    if (pictureTypes.includes(file.type))
      return new Blob([await file.arrayBuffer()], { type: file.type });
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    return await canvas.convertToBlob();
  } finally {
    bitmap.close();
  }
}

/** With a `path`, they are for the picture at that key. */
export async function takeFiles(
  editor: Editor,
  files: readonly File[],
  path?: Path,
): Promise<void> {
  try {
    files.forEach(checkSize);
    const scene = path ? undefined : sceneAmong(files);
    if (scene)
      await editor.open(() =>
        openFile(
          scene,
          files.filter((file) => file !== scene),
        ),
      );
    else if (files.length > 0) await editor.print(await Promise.all(files.map(pictureOf)), path);
  } catch (error) {
    editor.report(error);
  }
}

export function chooseFiles(editor: Editor, path?: Path): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: !path,
    accept: [...pictureTypes, ...(path ? [] : sceneExtensions)].join(),
    onchange: () => takeFiles(editor, [...(input.files ?? [])], path),
  });
  input.click();
}
