name: without the key there is no way into the vault
project: ../project.json
steps:
  - play.start: {}
  - play.goto: {object: stairs}
    error: blocked
  - play.goto: {object: vault_door}
  - play.interact: {}
    error: locked
