"use client";

export { useLeaderboard, useMyTables, useProfile, useQueues } from "./use-replies.js";
export { useTable } from "./use-table.js";
export { useUser } from "./use-user.js";

/** @typedef {import("./use-table.js").TableState} TableState */
