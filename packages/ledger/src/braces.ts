const MAX_ALTERNATIVES = 64
const MAX_CHARS = 1024

/** `a/{b,c}.ts` as `a/b.ts` and `a/c.ts`. Undefined when there would be too many. */
export function expandBraces(text: string): string[] | undefined {
  if (text.length > MAX_CHARS) return undefined
  const pending = [text]
  const done: string[] = []
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = [...next.matchAll(/\{([^{}]*)\}/g)].find((match) => match[1]!.includes(','))
    if (!group) done.push(next)
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)]
      for (const choice of group[1]!.split(',').reverse()) pending.push(before + choice + after)
    }
    if (done.length + pending.length > MAX_ALTERNATIVES) return undefined
  }
  return done
}
