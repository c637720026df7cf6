satchel_layer(conformance USES scenario)
