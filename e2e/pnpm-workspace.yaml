# A workspace of its own, so that installing the repository does not download these programs.

# DSH's ranges admit a newer Cordis, with which it does not boot.
overrides:
  '@deepseek-ai/cordis': 4.0.1
  '@deepseek-ai/cordis-plugin-group': 1.0.1
  '@deepseek-ai/cordis-plugin-hmr': 1.0.16
  '@deepseek-ai/cordis-plugin-include': 1.0.6
  '@deepseek-ai/cordis-plugin-loader': 1.0.2
  '@deepseek-ai/cordis-plugin-timer': 1.1.3

# The two scripts that run only put their package's executable in place.
allowBuilds:
  '@anthropic-ai/claude-code': true
  '@deepseek-ai/dsh-subprocess-local': false
  '@google/genai': false
  '@moonshot-ai/kimi-code': false
  '@opencode/cli': false
  '@qwen-code/audio-capture': false
  koffi: false
  node-pty: false
  opencode-ai: false
  pnpm: true
  protobufjs: false
