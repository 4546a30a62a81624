import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { mersenne } from 'pure-rand/generator/mersenne'

export interface Random {
  chance(probability: number): boolean
  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number
  pick<T>(items: readonly T[]): T
  /** Log-normal, like the sizes of files and outputs: most are small, and a few are ten times the mean. */
  size(mean: number): number
}

export function createRandom(seed: number): Random {
  const generator = mersenne(seed)
  const fraction = () => uniformFloat64(generator)
  const below = (limit: number) => Math.floor(fraction() * limit)
  const normal = () => Math.sqrt(-2 * Math.log(1 - fraction())) * Math.cos(2 * Math.PI * fraction())
  return {
    below,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[below(items.length)]!,
    size: (mean) => Math.ceil(mean * Math.exp(normal() - 0.5)),
  }
}
