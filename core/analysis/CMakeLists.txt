satchel_layer(analysis USES sim script_api)
