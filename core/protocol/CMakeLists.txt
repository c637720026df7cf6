satchel_layer(protocol USES analysis store PRIVATE satchel_script)
