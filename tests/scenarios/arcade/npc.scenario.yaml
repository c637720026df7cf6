name: an NPC comes before an item and an item before an exit, and talking holds pickups back
include: [items.yaml]
steps:
  - scene.batch:
      objects:
        - {id: 1, size: [9, 9], exit: {prompt: Next room}}
        - {id: 2, size: [4, 4], pickup: {item: small}}
        - {id: 3, npc: {prompt: Chat, lines: [Hello, Goodbye]}}
  - play.start: {}
  - expect: {player: {prompt: Chat}}
  - play.key: {key: E}
    events: [{type: interact, object: 3}, {type: npcSpoke, text: Hello}]
    no_events: [itemPickup]
  - play.key: {key: E}
    events: [{type: npcSpoke, text: Goodbye}]
    no_events: [itemPickup]
  - play.key: {key: E}
    events: [conversationEnded]
    no_events: [itemPickup]

  # Walking off ends a conversation too.
  - play.key: {key: E}
  - play.move: {to: [2, 0]}
    events: [conversationEnded]
  - expect: {player: {talking_to: null, prompt: Press E — Pick up Small}}
  - play.key: {key: E}
    no_events: [exitTaken]
  - expect: {player: {items: {small: 1}, prompt: Next room}}
  - play.key: {key: E}
    events: [{type: exitTaken, object: 1}]
