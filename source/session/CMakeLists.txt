petri_layer(session COLD USES engines formats)
