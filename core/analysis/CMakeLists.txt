satchel_layer(analysis USES sim)
