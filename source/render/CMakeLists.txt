petri_layer(render USES life)
