petri_layer(simulation USES engines)
