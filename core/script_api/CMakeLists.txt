satchel_layer(script_api USES sim)
