name: the magnet takes coins and tonics, and leaves the charm
include: [sweep-up-coins.yaml]
steps:
  - expect:
      player: {balances: {gold: 40}, items: {small_tonic: 2}, buffs: {lodestone: 540}}
      ground: {coin: 0, fang_charm: 1}
