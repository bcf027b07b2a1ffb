// Videos, through the browser's own encoder (WebCodecs). Mediabunny drives it and writes the file.

/** @import { BufferTarget, Output, VideoSampleSource } from "mediabunny" */

/** For each file extension: the codec as Mediabunny names it, and as WebCodecs does at 720p. */
const CODECS = /** @type {const} */ ({
  mp4: ["avc", "avc1.64001f"],
  webm: ["vp9", "vp09.00.31.08"],
});

/** @type {Set<string>} */
const encodable = new Set();
/**
 * @type {{
 *   library: typeof import("./mediabunny.js"),
 *   output: Output<any, BufferTarget>,
 *   source: VideoSampleSource,
 *   frameRate: number,
 *   frames: number,
 * } | undefined}
 */
let current;

function started() {
  if (!current) {
    throw new Error("no video has been started");
  }
  return current;
}

export async function findEncoders() {
  for (const [extension, [, codec]] of Object.entries(CODECS)) {
    const question = globalThis.VideoEncoder?.isConfigSupported({ codec, width: 1280, height: 720 });
    // The page must load even if the browser fails to answer.
    const answer = await question?.catch(() => undefined);
    if (answer?.supported) {
      encodable.add(extension);
    }
  }
}

/** @param {string} extension */
export function canEncode(extension) {
  return encodable.has(extension);
}

/**
 * @param {keyof CODECS} extension
 * @param {number} frameRate
 */
export async function startVideo(extension, frameRate) {
  // The page imports this file too, but only a worker's bundle has the library.
  const library = await import("./mediabunny.js");
  const format =
    extension === "mp4" ? new library.Mp4OutputFormat({ fastStart: "in-memory" }) : new library.WebMOutputFormat();
  const output = new library.Output({ format, target: new library.BufferTarget() });
  const source = new library.VideoSampleSource({ codec: CODECS[extension][0], bitrate: library.QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate });
  current = { library, output, source, frameRate, frames: 0 };
  await output.start();
}

/**
 * @param {Uint8Array} pixels A view of the program's memory, which lasts only until this first waits.
 * @param {number} width
 * @param {number} height
 */
export async function addFrame(pixels, width, height) {
  const video = started();
  const duration = 1e6 / video.frameRate;
  const frame = new VideoFrame(pixels, {
    format: "RGBX",
    codedWidth: width,
    codedHeight: height,
    // 4:2:0 chroma subsampling needs even sides.
    visibleRect: { x: 0, y: 0, width: width - (width % 2), height: height - (height % 2) },
    timestamp: Math.round(video.frames * duration),
    duration: Math.round(duration),
  });
  video.frames += 1;
  const sample = new video.library.VideoSample(frame);
  try {
    await video.source.add(sample);
  } catch (error) {
    current = undefined;
    await video.output.cancel();
    throw error;
  } finally {
    sample.close();
  }
}

export async function finishVideo() {
  const video = started();
  current = undefined;
  await video.output.finalize();
  return new Uint8Array(video.output.target.buffer ?? new ArrayBuffer(0));
}
