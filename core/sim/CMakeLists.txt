satchel_layer(sim USES model)
