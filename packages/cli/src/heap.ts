const FLAGS = '--semi-space-growth-factor=1 --heap-growing-percent=10 --no-incremental-marking'

/**
 * In a long read V8 grows its young generation to 128 MiB, and lets the old one reach several times what is in use.
 * Stopping that halves the memory of a read of a gigabyte, for a quarter more time.
 */
export function keepHeapSmall(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(FLAGS)
}
