petri_layer(engines USES life)
