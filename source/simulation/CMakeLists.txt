petri_layer(simulation COLD USES engines formats)
