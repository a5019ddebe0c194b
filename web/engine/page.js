// Joins page.hpp to the Page of src/engine/page.ts, and lends the page's WebGPU objects to C.
addToLibrary({
  $held: null,
  $hold__deps: ["$held"],
  $hold: (answer) => {
    held =
      typeof answer === "string"
        ? new TextEncoder().encode(answer)
        : new Uint8Array(answer.buffer, answer.byteOffset, answer.byteLength);
    return held.length;
  },
  page_take__deps: ["$hold"],
  page_take: (destination) => {
    HEAPU8.set(held, destination);
    held = null;
  },

  page_boundaries: (text, lines) => hold(Module.page.boundaries(UTF8ToString(text), !!lines)),
  page_is_right_to_left: (text) => Module.page.isRightToLeft(UTF8ToString(text)),
  page_language: (text) => hold(Module.page.language(UTF8ToString(text))),
  page_capitals: (text) => hold(UTF8ToString(text).toUpperCase()),

  page_set_type: (font, size, weight, tracking, rightToLeft, language) =>
    Module.page.type.set({
      font: UTF8ToString(font),
      size,
      weight,
      tracking,
      rightToLeft: !!rightToLeft,
      language: UTF8ToString(language),
    }),
  page_cap_height: () => Module.page.type.capHeight(),
  page_measure: (text) => Module.page.type.measure(UTF8ToString(text)),
  page_draw: (text, left, baseline, width, height, coverage) =>
    Module.page.type.draw(
      UTF8ToString(text),
      left,
      baseline,
      width,
      HEAPU8.subarray(coverage, coverage + width * height),
    ),

  page_narrow: (bytes, size) =>
    hold(
      new TextDecoder(HEAPU8[bytes] === 0xff ? "utf-16le" : "utf-16be").decode(
        HEAPU8.subarray(bytes, bytes + size),
      ),
    ),

  page_file: (path) => {
    const file = Module.page.file(UTF8ToString(path));
    return typeof file === "string" ? -hold(file) : hold(file);
  },
  page_picture: (source, folder, width) => {
    const picture = Module.page.picture(UTF8ToString(source), UTF8ToString(folder));
    if (typeof picture === "string") return -hold(picture);
    HEAP32[width >> 2] = picture.width;
    return hold(picture.data);
  },

  // `use` gets the object's C handle, and adds a reference of its own to keep it.
  $lend__deps: ["$WebGPU"],
  $lend: (kind, object, use) => {
    const manager = WebGPU[`mgr${kind}`];
    const queueId = kind === "Device" ? WebGPU.mgrQueue.create(object.queue) : 0;
    const handle = manager.create(object, { queueId });
    try {
      return use(handle);
    } finally {
      manager.release(handle);
      if (queueId) WebGPU.mgrQueue.release(queueId);
    }
  },
});
