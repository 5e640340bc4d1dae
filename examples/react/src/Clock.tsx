import type { LastCall } from "lastcall-client";
import { useEffect, useState } from "react";

/** The seconds until `deadline`, by the server's clock, since a phone's own may be wrong. */
export function Clock({ api, deadline }: { api: Pick<LastCall, "now">; deadline: string }) {
  const [now, setNow] = useState(() => api.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(api.now()), 500);
    return () => clearInterval(timer);
  }, [api]);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - now) / 1000));
  return <span role="timer">{seconds} s</span>;
}
