export { App } from './app.tsx'
export { Boundary } from './boundary.tsx'
export type { Link } from './link.ts'
