petri_layer(simulation COLD USES session)
