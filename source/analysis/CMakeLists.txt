petri_layer(analysis USES engines storage)
