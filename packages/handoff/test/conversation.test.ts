import { renderBrief } from '@agent-sync/handoff'
import { describe, expect, it } from 'vitest'
import { briefOf, conclude, edit, prompt, remark, run, type Step } from './session.ts'

const textOf = (steps: Step[]) => renderBrief(briefOf(steps))
const filler = (sentence: string, count: number) =>
  Array.from({ length: count }, (_, n) => sentence.replace('#', `${n}`)).join('')
const turns = (count: number) =>
  Array.from({ length: count }, (_, n) => [
    prompt(`Show the price of item ${n} on the cart page, with its tax and its discount beside it.`),
    edit(`src/item-${n}.ts`),
    conclude(`The cart page shows the price of item ${n}, with its tax and its discount.`),
  ]).flat()

describe('the person’s words', () => {
  it.each([
    ['The cart has a column #. ', 'Never touch the migrations. ', 'Thanks for the help.'],
    ['购物车页面有第#列。', '不要改数据库迁移文件。', '谢谢帮忙。'],
  ])('keep a rule from the middle of a long request, and its end: %s', (sentence, rule, end) => {
    const text = textOf([...turns(9), prompt(filler(sentence, 500) + rule + filler(sentence, 500) + end), ...turns(20)])
    expect(text).toContain(rule.trim())
    expect(text).toContain(end)
  })

  it('keep the end of a long request that has no sentences', () => {
    expect(textOf([prompt(`${'word '.repeat(3000)}never touch the migrations`)])).toContain(
      'never touch the migrations',
    )
  })

  it('are shortened before any is dropped', () => {
    const text = textOf(
      Array.from({ length: 20 }, (_, n) => prompt(`Topic ${n} is next. ${filler('Detail #. ', 200)}`)),
    )
    for (let n = 0; n < 20; n++) expect(text).toContain(`Topic ${n} is next.`)
  })

  it('lose rules and refusals last', () => {
    const refusal: Step = { kind: 'prompt', via: 'rejection', text: 'use the cents helper there' }
    const text = textOf([prompt('Go'), prompt('以后都用 pnpm，不要用 npm'), refusal, ...turns(200)])
    expect(text).toContain('以后都用 pnpm，不要用 npm')
    expect(text).toContain('(refusing) > use the cents helper there')
  })

  it.each([
    ['Two ways:\n\n**A.** Round up\n**B.** Round down\n\nWhich one?', 'B', 'Which one? B. Round down'],
    ['1. Keep it\n2. Drop the column', "let's do 2", '2. Drop the column'],
    ['方案A：四舍五入\n方案B：向下取整\n你选哪个？', '选B', '你选哪个？ B：向下取整'],
    ['Done. Shall I push it?', 'yes', 'Shall I push it?'],
    ['Which database?', 'Postgres', 'Which database?'],
    ['Shall I push it?', 'Rename the cart module first, then run the tests', undefined],
  ])('come with the question of a short reply: %j', (answer, reply, question) => {
    expect(briefOf([conclude(answer), prompt(reply)]).requests[0]!.question).toBe(question)
  })

  it('are not a scheduled task’s, whose answer is no conclusion', () => {
    const tick: Step = { kind: 'prompt', text: 'Look at CI.', automatic: true }
    expect(briefOf([prompt('Round it'), conclude('Rounded.'), tick, conclude('Nothing new.')])).toMatchObject({
      userMessages: ['Round it'],
      lastAssistantMessage: 'Rounded.',
      conclusion: { text: 'Rounded.', answersLatestRequest: true },
    })
  })
})

describe('earlier answers', () => {
  it.each([
    ['temporary', 'I set n=50 (TEMPORARY, restore n=2000).'],
    ['temporary', '我暂时把样本数改成了 50。'],
    ['open', 'The yen case is still failing.'],
    ['open', '日元的情况还没处理。'],
    ['decision', 'I went with cents instead of floats.'],
    ['decision', '最后决定用整数存金额。'],
    ['delivery', 'Opened PR #12 for the rounding.'],
  ])('give what is %s: %s', (kind, text) => {
    const steps = [prompt('Go'), conclude(`Done.\n${text}\nThe page looks fine.`), ...turns(3)]
    expect(briefOf(steps).points[0]).toMatchObject({ kind, text })
    expect(textOf(steps)).toContain(text)
  })

  it('give a list by its lead-in', () => {
    const { points } = briefOf([conclude('Remaining work:\n- the yen\n- the invoices of last year'), ...turns(1)])
    expect(points.map(({ text }) => text)).toEqual(['Remaining work: the yen', 'the invoices of last year'])
  })

  it('give what is temporary however old, and from a remark too', () => {
    expect(textOf([remark('Temporarily skipping the tax test.'), ...turns(100)])).toContain('skipping the tax test')
  })
})

it('gives what the last compaction left open', () => {
  const text = `${filler('File # was read.\n', 400)}Pending Tasks:\n- Convert the yen prices\n\n${filler('Line #.\n', 400)}`
  const summaries: Step[] = ['An older one', text].map((said) => ({ kind: 'summary', text: said }))
  expect(textOf([...summaries, ...turns(20)])).toContain('Convert the yen prices')
})

it('lists checks and commits, with no exit code of a later stage, and no looks', () => {
  const text = textOf([
    run('git switch -c fix/cart'),
    run('cat a.js'),
    run('npm test | tail -3', 0, 'done'),
    run('git commit -am Round', 0, '[fix/cart 1a2b3c4] Round\n 1 file changed'),
  ])
  expect(text).toContain('Branch: fix/cart')
  expect(text).toContain('- `npm test | tail -3`: result unknown\n- Made `[fix/cart 1a2b3c4] Round`')
  expect(text).not.toContain('cat a.js')
})

it('gives the size of the diff only when every edit tells its own', () => {
  const patched = (added: number): Step => ({
    kind: 'edit',
    status: 'done',
    paths: ['/a'],
    patches: [{ path: '/a', added, removed: 1 }],
  })
  expect(briefOf([patched(2), patched(3)]).diff).toEqual({ added: 5, removed: 2 })
  expect(briefOf([patched(2), edit('b')]).diff).toBeNull()
})
