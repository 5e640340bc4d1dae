"use client";

export { useTable } from "./use-table.js";

/** @typedef {import("./use-table.js").TableState} TableState */
