# Every file that the game is made from. `satchel check` and `satchel test` need nothing else.
project: project.json
tables:
  - file: items.csv
levels:
  - file: "*.tmx"
