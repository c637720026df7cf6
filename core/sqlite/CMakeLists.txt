satchel_layer(sqlite USES base PRIVATE SQLite::SQLite3)
