satchel_layer(model USES base)
