satchel_layer(scenario USES importer)
