name: 双 AI 模式 / Dual AI
description: 强模型主导，低价模型写代码，结果经过验收。A strong model leads, a cheap one codes, and the result is checked.
order: 5
