satchel_layer(experiment USES scenario)
