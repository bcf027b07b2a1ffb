// A worker. It is sent the compiled program, and then one request whenever it is free.

import start, { serve } from "./mazemind.js";
import { sendFailure, sendFree } from "./replies.js";

/** @param {MessageEvent<{program: WebAssembly.Module} | {kind: string, request: Uint8Array}>} event */
onmessage = async ({ data }) => {
  try {
    if ("program" in data) {
      await start({ module_or_path: data.program });
    } else {
      await serve(data.kind, data.request);
    }
    sendFree();
  } catch (error) {
    sendFailure(String(error));
  }
};
