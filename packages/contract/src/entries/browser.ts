// What the pages' bundles take. None of it imports from Node. It may change in any release.
export { messageOf } from '../errors.ts'
export { asInput } from '../json.ts'
export { clip, plural } from '../text.ts'
export { DAY_MS, HOUR_MS, MINUTE_MS } from '../time.ts'
