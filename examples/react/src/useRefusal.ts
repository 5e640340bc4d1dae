import { Problem } from "lastcall-client";
import { useState } from "react";

/** Gives the latest refusal's sentence, and a function that waits for a call and notes its own. */
export function useRefusal() {
  const [refusal, setRefusal] = useState("");

  async function attempt(call: Promise<unknown>) {
    setRefusal("");
    try {
      await call;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // A double tap has done what the player meant.
      if (error.code !== "stale_turn") setRefusal(error.message);
    }
  }

  return [refusal, attempt] as const;
}
