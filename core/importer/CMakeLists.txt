satchel_layer(importer USES formats protocol PRIVATE satchel_script)
