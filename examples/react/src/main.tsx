import { LastCall } from "lastcall-client";
import { MotionConfig } from "motion/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./style.css";

const url = import.meta.env.VITE_LASTCALL_URL ?? "http://localhost:8000";
const api = new LastCall(url, { guide: true, board: true });

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <MotionConfig reducedMotion="user">
      <App api={api} />
    </MotionConfig>
  </StrictMode>,
);
