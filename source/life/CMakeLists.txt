petri_layer(life USES base)
