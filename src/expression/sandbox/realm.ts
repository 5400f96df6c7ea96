import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import releaseVariant from '@jitl/quickjs-wasmfile-release-sync';
import { LRUCache } from 'lru-cache';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type EmscriptenModuleLoader,
  type QuickJSContext,
  type QuickJSEmscriptenModule,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core';
import { messageOf } from '../../core/errors.ts';
import { JAVASCRIPT_GLOBALS } from '../globals.ts';
import { GUARDS, createGuards } from '../guards.ts';
import { createOperators } from '../operators.ts';
import { inspectResult, type Gaps } from '../result.ts';
import { createDataHelpers } from './data-helpers.ts';
import { freezeRealm, setUpGuest } from './guest.ts';
import { HOST_HELPER_NAMES, callHostHelper } from './host-helpers.ts';
import type { Limit, Output, RealmLimits, Task } from './messages.ts';

/** A frozen QuickJS context in a WebAssembly memory of its own. */
interface Realm {
  startSlice(): void;
  run(task: Task): Output | Limit;
  /** Something of an earlier task may be left in it, so it must not run another render. */
  isSpoiled(): boolean;
}

interface WasmMemory {
  grow(pages: number): number;
}

// Node's typings leave WebAssembly to the DOM library.
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Memory: new (pages: { initial: number; maximum: number }) => WasmMemory;
};

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;
const STACK_BYTES = 512 * 1024;
const COMPILED = { max: 2000, maxSize: 2_000_000 };
const MAX_ERROR_LENGTH = 1000;
const FILE_NAME = 'expression';
const LINE_IN_STACK = new RegExp(`${FILE_NAME}:(\\d+)`);

const wasmFile = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
const wasmModule = await WebAssembly.compile(await readFile(wasmFile));

/** QuickJS's own memory limit misses some allocations, so the cap is on the memory that holds all of it. */
function createMemory(memoryMb: number): { wasmMemory: WasmMemory; isFull(): boolean } {
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_MB * PAGES_PER_MB, maximum: memoryMb * PAGES_PER_MB });
  const grow = wasmMemory.grow.bind(wasmMemory);
  let isFull = false;
  wasmMemory.grow = (pages) => {
    isFull = true;
    const previous = grow(pages);
    isFull = false;
    return previous;
  };
  return { wasmMemory, isFull: () => isFull };
}

/** The library encodes each text one character at a time, which takes a fifth of a small expression's time. */
function withNativeEncoding(variant: QuickJSSyncVariant): QuickJSSyncVariant {
  const encoder = new TextEncoder();
  const load: EmscriptenModuleLoader<QuickJSEmscriptenModule> = async (options) => {
    const loader = (await variant.importModuleLoader()) as typeof load;
    const module = await loader(options);
    module.lengthBytesUTF8 = (text) => Buffer.byteLength(text);
    module.stringToUTF8 = (text, start, size = 0) => {
      const { written } = encoder.encodeInto(text, module.HEAPU8.subarray(start, start + size));
      module.HEAPU8[start + written] = 0;
    };
    return module;
  };
  return { ...variant, importModuleLoader: async () => load };
}

/** Gives the guest's function that runs one task. Nothing but texts ever crosses between guest and host. */
function setUp(context: QuickJSContext): QuickJSHandle {
  const callHost = context.newFunction('callHost', (name, json) =>
    context.newString(callHostHelper(context.getString(name), context.getString(json))),
  );
  const source = `'use strict'; (callHost) => (${setUpGuest})({
    callHost,
    hostHelperNames: ${JSON.stringify(HOST_HELPER_NAMES)},
    globals: ${JSON.stringify(JAVASCRIPT_GLOBALS)},
    helpers: ((operators) => ({
      ...(${createDataHelpers})(operators),
      ${GUARDS}: (${createGuards})(operators),
    }))((${createOperators})()),
    inspectResult: ${inspectResult},
    freezeRealm: ${freezeRealm},
  })`;
  return context.callFunction(context.evalCode(source, 'guest').unwrap(), context.undefined, callHost).unwrap();
}

/** Reads what `setUpGuest`'s function gives: a word, a colon and JSON. */
function readOutput(text: string): Output {
  const colon = text.indexOf(':');
  const [word, json] = [text.slice(0, colon), text.slice(colon + 1)];
  if (word !== 'error') return { json: json || undefined, gaps: word as Gaps };
  const [error, stack] = JSON.parse(json) as [string, string];
  return { error: error.slice(0, MAX_ERROR_LENGTH), line: Number(LINE_IN_STACK.exec(stack)?.[1]) || undefined };
}

export async function createRealm({ memoryMb, sliceMs }: RealmLimits): Promise<Realm> {
  const { wasmMemory, isFull } = createMemory(memoryMb);
  const variant = newVariant(releaseVariant as unknown as QuickJSSyncVariant, { wasmModule, wasmMemory });
  const runtime = (await newQuickJSWASMModuleFromVariant(withNativeEncoding(variant))).newRuntime({
    maxStackSizeBytes: STACK_BYTES,
  });
  const context = runtime.newContext();
  const runTask = setUp(context);
  const compiled = new LRUCache<string, QuickJSHandle>({
    ...COMPILED,
    sizeCalculation: (_handle, code) => Math.min(code.length, COMPILED.maxSize),
    dispose: (handle) => handle.dispose(),
    memoMethod: (code) => context.evalCode(`'use strict'; ${code}`, FILE_NAME, { type: 'global' }).unwrap(),
  });

  let slice = { endsAt: Infinity, polls: 0, isOver: false };
  let hasCrashed = false;
  // The first poll may come at once, when a busy machine and not the expression has used the time.
  runtime.setInterruptHandler(() => (slice.isOver = ++slice.polls > 1 && performance.now() > slice.endsAt));

  function evaluate({ code, json }: Task): Output {
    const expression = compiled.memo(code);
    const result = context
      .newString(json)
      .consume((text) => context.callFunction(runTask, context.undefined, expression, text));
    return readOutput(result.unwrap().consume(context.getString.bind(context)));
  }

  return {
    startSlice() {
      slice = { endsAt: performance.now() + sliceMs, polls: 0, isOver: false };
    },
    run(task) {
      let output: Output;
      try {
        output = evaluate(task);
      } catch (error) {
        hasCrashed ||= !slice.isOver;
        output = { error: messageOf(error) };
      }
      if (isFull()) return 'memory';
      return slice.isOver ? 'time' : output;
    },
    isSpoiled: () => hasCrashed || isFull() || runtime.hasPendingJob(),
  };
}
