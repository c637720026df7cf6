satchel_layer(store USES model sqlite)
