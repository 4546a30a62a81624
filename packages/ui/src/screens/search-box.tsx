import { type Screen, useUi } from '../context.ts'
import { Filter } from '../parts/controls.tsx'
import { PAGE } from './search.tsx'

/** Typing opens the results, and emptying the box leaves them. With no words, Enter lists the latest events. */
export function SearchBox({ trail, onChange }: { trail: Screen[]; onChange: (trail: Screen[]) => void }) {
  const { words } = useUi()
  const at = trail.findIndex(({ name }) => name === 'search')
  const [search, before] = [trail[at], trail.slice(at + 1)]
  const filters = search?.name === 'search' ? search.filters : undefined
  const open = (query: string) => onChange([{ name: 'search', filters: { ...filters, query, limit: PAGE } }, ...before])

  return (
    <form
      className="as-search"
      role="search"
      onSubmit={(event) => (event.preventDefault(), open(filters?.query ?? ''))}
    >
      <Filter
        label={words.search}
        hint={words.searchHint}
        value={filters?.query ?? ''}
        onChange={(query) => (query ? open(query) : onChange(before))}
      />
    </form>
  )
}
