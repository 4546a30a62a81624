import type { Diagnosis } from './diagnosis.ts'
import type { Context } from './host/dsh.ts'
import type { Store } from './store.ts'

/** What each stage of the plugin is set up with. */
export interface Parts {
  ctx: Context
  store: Store
  diagnosis: Diagnosis
}
