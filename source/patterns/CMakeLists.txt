petri_layer(patterns COLD USES formats)
