import { spawnSync } from 'node:child_process'

export const KB = 1024

/** A mount that only the wrapped process sees, and that ends with it. */
const MOUNT = 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"'
export const withSmallDisk = (folder: string) => ['unshare', '--map-root-user', '--mount', 'sh', '-c', MOUNT, folder]
const [unshare, ...probe] = [...withSmallDisk(process.env.HOME!), 'true']
export const CAN_MOUNT = spawnSync(unshare!, probe).status === 0
