/** DSH has no parser: its plugin reports its work. */
export const DSH = { participant: 'dsh', label: 'DSH', sessionVariable: 'DSH_SESSION_ID' }

/** What the plugin leaves in the data folder. */
export const BOOT_FILE = 'boot.json'
export const ERROR_FILE = 'last-error.json'
