import react from "@vitejs/plugin-react";
import { cpSync } from "node:fs";
import { defineConfig } from "vite";

const BUILT = "../serve/console";

export default defineConfig(({ command }) => ({
  base: command === "build" ? "/console/" : "/",
  plugins: [
    react(),
    {
      name: "what pdf.js fetches by name",
      writeBundle() {
        for (const folder of ["cmaps", "standard_fonts", "wasm"]) {
          const filter = (path: string) => !path.endsWith(".wasm") && !path.includes("quickjs");
          cpSync(`node_modules/pdfjs-dist/${folder}`, `${BUILT}/pdf/${folder}`, { recursive: true, filter });
        }
      },
    },
  ],
  build: {
    outDir: BUILT,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: "licences.md" },
  },
  server: {
    fs: { allow: [".", "../configs"] },
    proxy: { "/v1": { target: process.env.JURAT_URL ?? "http://127.0.0.1:8400", ws: true } },
  },
}));
