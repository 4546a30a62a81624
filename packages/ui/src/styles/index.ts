// A mount gives the colours and fonts, as variables on `.as-root`:
// --as-text, -soft, -faint, -line, -base, -raised, -hover, -blue, -green, -red, -amber, -primary, -on-primary and -mono,
// and --as-covered, the height that something of its own hides at the bottom.
import { CONTROLS } from './controls.ts'
import { LAYOUT, WIDTHS } from './layout.ts'
import { LISTS } from './lists.ts'
import { TIMELINE } from './timeline.ts'

export const STYLES = LAYOUT + CONTROLS + LISTS + TIMELINE + WIDTHS
