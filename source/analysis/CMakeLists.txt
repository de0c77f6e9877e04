petri_layer(analysis USES engines patterns)
