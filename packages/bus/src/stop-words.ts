// The words of a question that say nothing about its subject.

export const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being both but by can can't could
  couldn't did didn't do does doesn't doing don't each for from had has have having he her here him his how i if in
  instead into is isn't it its just me more most my no nor not of off on once only or other our out over own please
  rather same she should so some such than that the their them then there these they this those through to too under
  until up us very was wasn't we were what when where whether which while who whom whose why will with won't would you
  your`.split(/\s+/),
)

export const CHINESE_STOP_WORDS = new RegExp(
  `为什么 为啥 为何 什么 怎么样 怎么办 怎么 怎样 如何 哪里 哪儿 哪个 哪些 多少 是不是 有没有 是否 能不能 可以
  我们 你们 他们 它们 咱们 这个 那个 这些 那些 一下 之前 以前 后来 当时 上次 时候 请问 帮我`
    .split(/\s+/)
    .join('|'),
)

/** A pair with one of these nearly always spans two words. */
export const PARTICLES = /[的了吗呢吧啊呀]/
