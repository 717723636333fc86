// What src/harness.rs exports. wasm-bindgen writes app.js when the tests are built.

export default function init(): Promise<unknown>;
export function addSceneFile(name: string, bytes: Uint8Array): void;
export function useScenes(json: Uint8Array): void;
export function listTests(): string;
export function runTest(
  name: string,
  browser: string,
  ask: (request: string) => Promise<string>,
): Promise<void>;

export class Shown {
  constructor(name: string, host: HTMLElement);
  draw(): void;
  digest(): string | undefined;
  free(): void;
}

declare global {
  /** From watch.js. */
  const problems: string[];
}
